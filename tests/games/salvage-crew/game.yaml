# Eight stats with a modifier, a d20 to roll over, and no book.yaml or screen.yaml.
title: Salvage Crew
subtitle: Dead ships, thin air and a loan to pay
dice: [d4, d6, d8, d10, d12, d20]
modifier: (score - 10) // 2

values:
  hp: {name: Vitality, formula: "max(1, 6 + (Grit - 10) // 2 + 2 * level)"}
  armor: {name: Plating, text: From suit and shield.}
  defense: {name: Defense, formula: 10 + (Reflex - 10) // 2 + armor, text: Foes must roll this.}
  air: {name: Air, boxes: 8, text: Tick one each watch outside.}
  money: {name: Scrip, suffix: cr}

kinds:
  post: {name: Post, heading: Post}
  implant: {name: Implant, heading: Implants, text: An ion storm turns it off for a watch.}

tables:
  stats: {rolled: no}
  posts: {kind: post}
  implants: {kind: implant}
  issue: {title: Standard issue, rolled: no}
  sidearms: {die: d8}
  salvage: {die: d100}
  oddities: {die: d10}
  hail: {title: Answer to a hail, die: 2d6}
  hazards: {rolled: no}

checks:
  - name: Task
    text: When the ship fights back.
    dice: d20
    bands:
      - {name: Botch, text: It fails and something breaks.}
      - {name: Fail, range: 11 or less, text: It does not work.}
      - {name: Pass, range: 12+, text: It works.}
    naturals:
      - {name: Natural 1, roll: 1, always: Botch}
      - {name: Natural 20, roll: 20, at_least: Pass}
    edges:
      - {name: At your post, kind: post, dice: 2d20 keep highest 1, text: Roll two and keep the better.}

creation:
  - {name: Stats, text: "Roll [[Stats.roll]] for each stat.", roll: 4d6 keep 3, into: each stat}
  - {name: Post, text: "Choose a [[posts|post]] and take its kit.", choose: posts, varied: yes}
  - {name: Retrain, swap: two stats}
  - {name: Sidearm, pick: sidearms}
  - {name: Last haul, pick: salvage, times: 2}
  - {name: Back pay, roll: 3d6 x 10, into: money}
  - {name: Call sign, write: name, from: '[[given names]] "[[call signs]]" [[surnames]]'}
  - {write: Owes, from: "[[lenders]], for [[loans]]"}

level_up:
  - {name: Practice, text: "Add 1 to a stat, up to 18.", add: 1, to: any stat, max: 18}
  - {name: Surgery, text: "Every third level, roll an [[implants|implant]].", pick: implants, if: level is divisibleby 3}

sheet:
  attacks:
    - {name: Gauntlet, damage: d4, stat: Muscle}
  rolls:
    - {name: Initiative, dice: d20, plus: (Reflex - 10) // 2}
