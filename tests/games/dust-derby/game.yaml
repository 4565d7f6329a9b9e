# A stat is a die. Dice explode, and the better of two counts.
title: Dust Derby
dice: [d4, d6, d8, d10, d12]
values: {guard: {name: Guard, formula: 2 + Brawl / 2}}
checks:
  - name: Stunt
    dice: max(stat!, d6!)
    bands:
      - {name: Wreck, text: You roll the car.}
      - {name: Skid, range: 1-3, text: You lose ground.}
      - {name: Pass, range: 4-7, text: You pull it off.}
      - {name: Roar, range: 8+, text: You pull ahead.}
    naturals: {name: Snake eyes, roll: two 1s, always: Wreck}
    edges: {name: On foot, dice: stat!}
creation: [{assign: [d8, d6, d4]}, {give: Tyre iron}, {write: name, from: "[[names]]"}]
level_up: {add: 1, to: any stat}
sheet: {rolls: {name: Repair, dice: Tinker die + 2}}
