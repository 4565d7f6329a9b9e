# yaml-language-server: $schema=../../schemas/tables.json
# What things cost. Things of one price are printed together. To add one, add a line at the end:
#   - {name: a bath, price: 1}
# On a rider's sheet, "a rifle" is the Rifle of gear.yaml, and "a handgun" is one of those tagged handgun.

prices:
  - {name: a meal, price: 1}
  - {name: "a room for the night, horse feed included", price: 1}
  - {name: a knife, price: 5}
  - {name: 1 ammo, price: 5, improves: {what: ranged, label: Added to, boxes: {Ammo: 1}}}
  - {name: a bundle of rope, price: 5}
  - {name: a bottle of whiskey, price: 5}
  - {name: an axe, price: 10}
  - {name: common medicines, price: 10}
  - {name: complex tools, price: 10}
  - {name: a handgun, price: 30}
  - {name: a mule, price: 30}
  - {name: an elegant suit, price: 30}
  - {name: a rifle, price: 60}
  - {name: a horse, price: 60}
  - {name: prison bail, price: 60}
