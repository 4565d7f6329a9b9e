stats:
  - {name: Back, text: "rowing, hauling"}
  - {name: Hands, text: "knots, tillers, pockets"}
  - {name: Heart, text: facing the passengers}

berths:
  - name: Pilot
    text: You know where the channel ran last night, which is a start.
    then:
      - {give: [Boathook, Chart case]}
      - {name: Tricks, choose: pilot tricks, times: 2}
      - {name: Keepsake, pick: keepsakes}
      - {write: Steers by, from: "[[stars]]"}
      - {write: Owes, from: "A favor at [[wharves]]"}
  - name: Stoker
    text: The boiler burns regrets, and you have plenty.
    bonus: {armor: 1}
    then:
      - {give: [Coal shovel, Anchor chain]}
      - {add: 2, to: hp}
      - {choose: stoker tricks}

pilot tricks:
  - {name: Dead reckoning, text: Ask the GM which way the far bank lies.}
  - {name: Slack water, text: Still the river for a count of sixty., boxes: {Each night: 1}}
  - {name: Fog tongue, text: The mist answers one question about what it hides.}
  - {name: Shoal sense, text: You always have a moment's warning of running aground.}

stoker tricks:
  - {name: Full steam, text: Outrun anything for a minute. Lose d6 Nerve.}
  - {name: Ember hands, text: Fire does not hurt you below the elbows.}

keepsakes:
  - {name: Tin locket, slots: 0}
  - options: [Drowned bell, Wet matches]

chandlery:
  - {name: Boathook, damage: d8, slots: 2, text: Reaches the jetty., price: 6}
  - {name: Coal shovel, damage: d6, price: 3}
  - {name: Anchor chain, slots: 5, text: Twenty feet., price: 12}
  - {name: Chart case, boxes: {Charts: 3}, price: 9, text: "Unroll a chart, and for one reach the river must keep to what is drawn on it."}

stars: [The Heron, The Ladle, The Widow's Lamp]
given names: [Abel, Bry, Corin, Dulse, Edda, Fen]
wharves: [Tallow, Eelgate, Sallow, Limekiln, Osier, Marl]
builds: [Gaunt, Stout, Wiry]
faces: [Lined, Round, Sharp]
hairs: [Lank, Cropped, Braided]
voices: [Hoarse, Soft, Booming]
coats: [Tarred, Patched, Fine]
virtues: [Patient, Honest, Brave]
vices: [Greedy, Idle, Proud]
