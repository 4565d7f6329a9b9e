# Slots in named groups, cards that lie on them, damage with alternatives, and boxes for a whole table.
title: Hedge Wrens
dice: [d6, d20]
look: {accent: "#4c5a1c", tint: "#f1f3e2"}
values:
  hp: Pluck
  armor: Armor
  money: Berries
tables:
  stats: {rolled: no}
  arms: {cards: slot, boxes: {Wear: 3}}
  finds: {cards: slot, boxes: {Uses: 3}}
  songs: {kind: song, cards: 44 x 63}
  foes: {rolled: no, cards: yes}
checks:
  - name: Dare
    dice: 2d6
    bands:
      - {name: Caught, range: 6 or less, text: It goes wrong., takes: damage}
      - {name: Clear, range: 7+, text: You do it., deals: damage}
creation:
  - {assign: [2, 1, 0]}
  - {roll: d6 + 2, into: hp}
  - {pick: arms, varied: yes}
  - {pick: finds, times: 3}
  - {pick: songs}
  - {write: name, from: "[[names]]"}
sheet:
  grid: {Claws: 2, Body: 2, Bundle: 6}
  text: A thorn deals [[Thorn.damage]], by whether it is held in one claw or both.
