# yaml-language-server: $schema=../../schemas/tables.json
# Names and foes. To add a name, add it inside the brackets, after a comma:
#   given names: [Ash, Briar, Zinnia]

given names: [Ash, Briar, Col, Dilys, Emrys, Fay, Gil, Hob, Isa, Jory, Kay, Lew]
family names: [Alder, Brook, Cobb, Dale, Fenwick, Gorse, Heath, Marsh, Moor, Reed, Stone, Weir]

foes:
  - {name: Wolf, hp: 4, damage: d6, text: Hunts in threes.}
  - {name: Robber, hp: 6, damage: d6, text: Wants your coins and no trouble.}
  - {name: Troll, hp: 12, armor: 1, damage: 2d6, text: Fears daylight.}
