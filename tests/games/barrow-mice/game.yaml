# Three stats to roll under, backgrounds that grant gear, and inventory slots with bulky items.
title: Barrow Mice
subtitle: Small thieves in a dead king's hill
tagline: Mind the owl
blurb: The king under the hill has no more use for his buttons. You have a winter to get through.
credits: Invented to test Saddlestitch.
paper: a4
dice: [d6, d20]

look: {accent: "#5a4a1c", tint: "#f3f0e2"}

values:
  hp: {name: Breath, text: "Lose this first, then Sinew."}
  armor: {name: Armor, text: Comes off each bite.}
  money: {name: Seeds}
slots: 4 + Sinew // 3

kinds:
  upbringing: {name: Upbringing}
  charm: {name: Charm, text: Whisper it and tick a box. Moonlight clears them.}

tables:
  stats: {rolled: no}
  upbringings: {kind: upbringing}
  charms: {kind: charm, die: d4}
  kit: {rolled: no}
  finds: {die: d66}
  grave goods: {die: d12}
  weather: {die: 2d4}
  beasts: {rolled: no}

checks:
  - name: Save
    text: To get out of trouble.
    dice: d20
    under: yes
    bands:
      - {name: Caught, text: The trouble has you.}
      - {name: Clear, text: You get away with it.}
    naturals:
      - {name: A one, roll: 1, always: Clear, text: Always gets clear.}
      - {name: A twenty, roll: 20, always: Caught, text: Is always caught.}
    edges:
      - {name: Brought up to it, kind: upbringing, dice: 2d20 keep lowest 1, text: Roll two and keep the lower.}

creation:
  - {name: Stats, text: "Roll [[Stats.roll]] for each, in order.", roll: 3d6, into: each stat}
  - {name: Wind, text: "Roll [[Wind.roll]] for Breath.", roll: d6, into: hp}
  - {name: Upbringing, text: "Roll an [[upbringings|upbringing]] and take its kit.", pick: upbringings, varied: yes}
  - {name: Pockets, text: "Roll once on [[finds]].", pick: finds}
  - name: Runt's luck
    text: If no stat is over 9, take a [[charms|charm]].
    pick: charms
    if: max(Sinew, Scurry, Whisker) <= 9
  - {name: Savings, text: "Roll [[Savings.roll]] seeds.", roll: 2d6, into: money}
  - {name: Name, text: Take a name and a coat., write: name, from: "[[first names]] [[name heads]][[name tails]]"}
  - {write: Coat, from: "[[coats]]"}
  - {pick: omens, into: Born under}

level_up:
  - {name: Each winter, text: "Add [[Each winter.roll]] to Breath, up to 20.", roll: d4, into: hp, max: 20}
