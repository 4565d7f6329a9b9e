# Twelve ratings as dots, in three groups, under a long check. Playbooks start with some of them.
title: Lamp Thieves
look: {accent: "#3d3a63", tint: "#efeef5"}
values:
  strain: {name: Strain, boxes: 9, text: Mark two to push yourself.}
  money: Coin
tables:
  stats: {rolled: no, boxes: {Dots: 4}}
  crafts: {kind: craft, cards: 70 x 120}
checks:
  - name: Action
    text: When it matters and might go wrong. The GM says first how bad a failure would be.
    dice: stat d6 keep highest
    at_zero: 2d6 keep lowest
    bands:
      - name: Dark
        range: 1-3
        text: The lamp goes out. You are hurt, or seen, or left somewhere worse, and the chance has gone by for tonight.
      - name: Flicker
        range: 4-5
        text: You do it, but it takes longer, or costs more, or leaves a trace that the wardens will find by morning.
      - {name: Bright, range: 6, text: You do it.}
      - {name: Blazing, text: "You do it, and gain an edge."}
    naturals: {name: Two sixes, roll: two 6s, always: Blazing}
    edges: {name: With help, bonus: 1}
creation:
  - {name: Craft, text: "Choose a [[crafts|craft]].", choose: crafts, varied: yes}
  - {name: Dots, text: "Fill in [[Dots.times]] more dots.", add: 1, to: any stat, times: 4, max: 2}
  - {name: Tool, text: "Roll for a [[tools|tool]].", pick: tools}
  - {write: name, from: "[[names]]"}
level_up: {add: 1, to: any stat, max: 4}
