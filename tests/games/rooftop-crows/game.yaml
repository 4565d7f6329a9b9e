# A stat is the number of dice, and the highest counts.
title: Rooftop Crows
checks:
  - name: Caper
    dice: stat d6 keep highest
    at_zero: 2d6 keep lowest
    bands:
      - {name: Spotted, range: 1-3, text: It goes wrong.}
      - {name: Ruffled, range: 4/5, text: You do it at a price.}
      - {name: Clean, range: 6, text: You do it.}
      - {name: Dazzling, text: "You do it, and gain an edge."}
    naturals: {name: Two sixes, roll: two 6s, always: Dazzling}
    edges: {name: With help, bonus: 1}
creation: [{assign: [2, 1, 0]}, {pick: tools}, {write: name, from: "[[names]]"}]
level_up: {add: 1, to: any stat, max: 4}
