# yaml-language-server: $schema=../../schemas/game.json
# This file holds the rules. The lists that they roll on are in the other files.
# Change anything, save, and run `saddlestitch check`. To add a number to the sheet,
# add a line under values: such as
#   luck: Luck

title: Lantern and Rope
subtitle: A small game to make your own
tagline: Change everything
blurb: Something is wrong in the old places, and nobody else is going to look.
credits: Made with Saddlestitch.
paper: letter # or a4
dice: [d6] # tables are rolled with these

look:
  accent: "#24564b"
  display_font: Alfa Slab One
  # cover: art/cover.png

# Numbers that are not stats. The stats are in stats.yaml.
values:
  hp:
    name: Hit Points
    formula: 6 + Brawn
  armor: Armor
  money:
    name: Coins

# An entry with a kind is a feature of the character. Any other entry is an item.
kinds:
  calling: {name: Calling, heading: Calling}

# Settings for the lists in the other files. A list needs none.
tables:
  callings: {kind: calling}
  stats: {rolled: no}
  foes: {rolled: no}

checks:
  - name: Taking a chance
    text: When it could go wrong.
    dice: 2d6
    odds: [0, 1, 2]
    bands: # from worst to best, with what each deals and takes in a fight
      - {name: Trouble, range: 6 or less, text: "It goes wrong, and the GM says how.", takes: damage}
      - {name: Just about, range: 7-9, text: You do it at a price., deals: damage, takes: damage}
      - {name: Well done, range: 10+, text: You do it., deals: damage}

# Each step does one thing. Steps with a name are printed in the book and on the blank sheet.
creation:
  - name: Calling
    text: Choose or roll a [[callings|calling]], and take its gear.
    choose: callings
    varied: yes # a stack of pregens gets different ones
  - name: Stats
    text: "Give each stat one of these: [[Stats.assign]]."
    assign: [2, 1, 0]
  - name: Pack
    text: Roll [[Pack.times]] pieces of [[gear]].
    pick: gear
    times: 2
  - name: Purse
    text: Roll [[Purse.roll]] coins. Your Hit Points are [[hp.formula]].
    roll: 2d6
    into: money
  - name: Name
    text: Choose a name.
    write: name
    from: "[[given names]] [[family names]]"

# The character sheet: what stands beside the portrait, and what comes below. Its ornaments are in style.css.
sheet:
  top: stats
  main: [values, features]
  current: hp # has a Max box and a Now box
  grid: 12 # cells for gear

level_up:
  - name: Each level
    text: Add [[Each level.add]] to a stat, up to +[[Each level.max]].
    add: 1
    to: any stat
    max: 3
