stats: [Thew, Knack, Nerve]

foes:
  - {name: Bog ogre, hp: 9, armor: 1, Thew: 17, Knack: 6, Nerve: 11, damage: d10, attack: oar, text: Collects tolls. Cannot count.}
  - {name: Lantern wisp, hp: 2, stats: {Thew: 3, Knack: 16, Nerve: 14}, damage: d6 blast, text: Bursts when it is ignored.}
  - name: Mother Pike
    hp: 14
    stats: {Thew: 15, Knack: 12, Nerve: 18, Morale: 10}
    damage: 2d6 piercing
    text: As long as a barge, and older than the church.
    details: {Wants: her rings back, Weakness: cannot turn in a ditch}

lodgings:
  - {name: Hayloft, price: 1, details: {Sleeps: 6}, text: Bring your own cat.}
  - {name: Houseboat, price: 8, details: {Sleeps: 4}, text: May be elsewhere by morning.}
  - {name: Bell tower, price: 20, details: {Sleeps: 2}, text: The only dry bed for miles.}

tempers: [Placid, Sour, Hasty, Wistful]

omens:
  - {name: The heron, text: You can wait.}
  - {name: The flood, text: You cannot.}

keepsakes:
  - Bone whistle
  - Wax doll
  - Glass float
  - Odd boot
  - {name: Drowned bell, text: Rings by itself an hour before the water rises., slots: 2}
  - Tin saint
  - Pike's tooth
  - Reed crown
  - Clay pipe
  - Door key
