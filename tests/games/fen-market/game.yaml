# Tables as books and spreadsheets have them: see book.yaml and the CSV files.
title: Fen Market
subtitle: Eel traders in a drowned county
credits: Invented to test Saddlestitch.
dice: [d6, d10, d20]
look: {accent: "#27506b", tint: "#edf2f5"}

values:
  hp: Guard
  armor: Armor
  money: {name: Pennies, suffix: d.}
slots: 10

tables:
  stats: {rolled: no}
  wares: {rolled: no}
  lodgings: {rolled: no, columns: [price, Sleeps, text]}
  foes: {rolled: no, cards: yes}
  tempers: {printed: no}
  omens: {cards: no}

checks:
  - {name: Save, dice: d20, under: yes, bands: [Fail, Pass]}

creation:
  - {name: Stats, text: Roll 3d6 for each., roll: 3d6, into: each stat}
  - {roll: d6, into: hp}
  - {name: Tool, pick: Tools of the trade}
  - {name: Keepsake, pick: keepsakes}
  - {give: [wares/Punt pole, wares/Oilskin]}
  - {name: Name, write: name, from: "[[Given name]] [[Byname]]"}
  - {pick: Home, into: Home}
  - {pick: tempers, into: Temper}
  - {pick: omens, into: Born under}
