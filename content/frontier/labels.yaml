# yaml-language-server: $schema=../../schemas/labels.json
# Words that the templates print, where this game has its own. To change another, add a line:
#   contents: Bill of Fare

stat: trait
creatures: Animals
condition: Debility
conditions: Debilities
pregens: Ready-made riders
our_party: Our Posse
