# Strictly under a stat, and over a value; doubles, and an exact match.
title: Deep Freight
dice: [d6, d10, d20]
values: {dread: Dread}
checks:
  - name: Task
    dice: d100 < stat
    bands: [Disaster, Failure, Success, Marvel]
    naturals: {name: Doubles, roll: doubles, turns: {Failure: Disaster, Success: Marvel}}
  - name: Keep calm
    dice: d20 > dread
    bands: [Panic, Vision, Calm]
    naturals: {name: On the nose, roll: exact match, always: Vision}
    odds: [2, 5, 10]
creation: [{roll: 2d10+25, into: each stat}, {roll: d6, into: dread}, {give: Rivet gun}, {write: name, from: "[[names]]"}]
