# yaml-language-server: $schema=../../schemas/game.json
# The game's title, its look, and its rules as data. The lists are in the other files.
# To add a step to character creation, add a line under creation: such as
#   - {write: Hometown, from: "[[towns]]"}
# "ruling" and "addition" mark what is not in the original game, and the book lists them.
# To print none of that, change my_game to yes.

title: Beyond the Road
subtitle: Sword and sorcery in a mystical wild west
tagline: Two dice · one evening · no experience needed
author: An unsigned blog post, with additions
my_game: no
blurb: |
  **The road ends. The country doesn't.**

  Past the last telegraph pole the stars hang low, the weather keeps grudges, and a dollar
  still buys supper. Somebody out there needs help, and somebody else needs stopping.

  This is a game of talk and two ordinary dice, for one game master and a few friends. If you
  have never played anything like it, it was written for you.
credits: |
  The rules started as an unsigned, untitled blog post. The title, wording and pictures are
  this book's own.

  The roll comes from *World of Dungeons* and the games that are Powered by the Apocalypse.

  For the right mood, the post recommends the film *The Great Silence*.
  (*True Grit* was merely fine.)
paper: letter
dice: [d6]

look:
  ink: "#1b1512"
  accent: "#8c2f16"
  tint: "#f5eee1"
  display_font: Alfa Slab One
  text_font: Crimson Text
  label_font: Alegreya Sans
  cover: art/cover.svg
  light_cover: art/cover-light.svg
  cover_alt: A lone rider among mesas, under an eclipse with an eye in it.
  emblem: art/emblem.svg
  ornament: art/ornament.svg
  corner: art/corner.svg
  card_back: art/card-back.svg

stats: traits

values:
  hp:
    name: Hit Points
    text: At 0 or below, roll to [[Endure]].
  money:
    name: Money
    prefix: $
    text: Plus spare change.
  xp:
    name: XP
    boxes: 10
    text: Mark [[numbers.xp for a miss]] for each miss. A full track is a new level.
  hp_bonus: # what Combat Training adds to every HP roll
    name: HP bonus
    hidden: yes

# Numbers that several pages state. [[numbers.hazard]] prints one.
numbers:
  xp for a miss: 1
  debility: -1
  hazard: 1d6
  grave danger: 2d6
  summons hp: 1
  summons damage: d6
  summons burn: 1d6
  summons boost: 1
  ward armor: 1
  spell healing: 1d6
  least hp: 6

kinds:
  knack:
    name: Knack
    heading: Knacks
  combat:
    name: Fighting
    heading: Knacks
  skill:
    name: Skill
    heading: Knacks
    text: When it applies, re-roll your lowest die and keep the higher result.
  spell:
    name: Spell
    heading: Knacks
    text: Cast as often as you dare, by touch or at conversation distance.
  theme:
    name: Theme
    heading: Theme

tables:
  traits:
    ruling: Traits start at 0. Doubles stack, and there is no cap.
  knacks:
    kind: knack
    icon: art/combat.svg
    ruling:
      - A second roll picks which skill ([[skills.die]]) or spell ([[spells.die]]).
      - A skill or spell rolled twice is re-rolled.
  skills: {kind: skill, icon: art/skill.svg}
  spells:
    kind: spell
    stat: Eeriness
    icon: art/spell.svg
    ruling: Spells are cast with [[The Roll.dice]] + [[spells.stat]], as often as you dare.
  themes:
    icon: art/theme.svg
    rolled_details: Mishaps
    ruling: A rider only ever has one theme.
  weapons:
    icon: art/combat.svg
    ruling:
      - The player chooses within a row, on all three equipment tables.
      - A weapon is ranged if it has ammo. A pair of guns shares one supply.
      - Ranged attacks use [[Shotgun.stat]], and melee attacks use [[Unarmed.stat]].
  trail gear: {title: Trail Gear, icon: art/gear.svg}
  personal items: {title: Personal Items, icon: art/gear.svg}
  prices: {rolled: no}
  rewards: {rolled: no}
  costs: {title: Costs and threats, text: Some examples., rolled: no}
  scarcity:
    die: d6
    ruling: On [[No luck.range]], the GM picks which disappointment.
  foes: {rolled: no, addition: yes}
  troubles: {addition: yes}
  first names: {addition: yes}
  last names: {addition: yes}
  looks: {addition: yes}
  reasons: {title: Reasons to ride, addition: yes}
  bonds: {text: The rider on your left…, addition: yes}
  forms: {title: Second forms, addition: yes}
  methods: {title: Ways to scry, addition: yes}
  senses: {title: Trained senses, addition: yes}
  subjects: {title: Book subjects, addition: yes}
  enemies: {title: Who gave the scar, addition: yes}
  bearings: {title: Where the compass points, addition: yes}
  objects: {title: Mundane things, addition: yes}

checks:
  - name: The Roll
    text: Whenever you try something risky.
    dice: 2d6
    odds: [0, 1, 2, 3]
    bands:
      - name: Miss
        range: 6 or less
        text: The threat comes true, as the GM describes. Survive it and gain [[numbers.xp for a miss]] XP.
        takes: damage # in a fight, as `odds --against` weighs it
      - name: At a cost
        range: 7-9
        text: You do it, but with a cost or a complication. In combat, deal your damage.
        ruling: A roll of [[At a cost.range]] in combat deals its damage.
        deals: damage
        takes: damage
      - name: Success
        range: 10-11
        text: You do it without much effort. In combat, deal your damage.
        deals: damage
      - name: Triumph
        range: 12+
        text: Better than hoped, or an extra advantage. In combat, double damage or a second target.
        deals: 2 * damage
    edges:
      - name: With a skill
        kind: skill
        dice: 3d6 keep 2 # the same odds as re-rolling the lowest die
        text: Re-roll the lowest die and keep the higher result.
  - name: Endure
    text: At 0 HP or below, roll [[Toughness]] for physical harm, [[Eeriness]] for mystical.
    dice: 2d6
    stats: [Toughness, Eeriness]
    odds: [0, 1, 2]
    ruling: The post says STR and EERIE. They are read as [[Toughness]] and [[Eeriness]].
    bands:
      - {name: Down, range: 6 or less, text: As bad as the situation demands.}
      - {name: Hurt, range: 7-9, text: A debility or other complication.}
      - {name: Standing, range: 10+, text: Ignore your wounds for now.}

creation:
  - name: Traits
    text: You start at level 1, with every trait at 0. Make [[Traits.times]] rolls on [[traits|the trait table]], and add [[Traits.add]] to the trait that comes up each time.
    add: 1
    to: random stat
    times: 2
  - name: Knack
    text: Choose one [[knacks|knack]], or roll for it.
    choose: knacks
    varied: yes
  - name: Theme
    text: With your first spell, take one [[themes|theme]].
    choose: themes
    as: theme
    if: has('spell') and not has('theme')
    varied: yes
  - name: Equipment
    text: Roll once each for [[Weapons]], [[Trail Gear]] and [[Personal Items]]. Take one thing from each row.
    pick: weapons
    varied: yes
  - {pick: trail gear, varied: yes}
  - {pick: personal items, varied: yes}
  - name: Dollars
    text: Roll [[Dollars.roll]]. You have spare change besides.
    roll: 1d6
    into: money
  - name: Hit Points
    text: Roll [[Hit Points.roll]] + [[Hit Points.plus]]. Only [[Combat Training]] gives that bonus.
    roll: 2d6
    plus: hp_bonus
    into: hp
    later: yes # so that a higher-level pregen counts every Combat Training
  - name: Who you are
    text: Give yourself a name, a look, a reason to ride and a bond with someone.
    addition: yes
    write: name
    from: "[[first names]] [[last names]]"
  - {write: Look, from: "[[looks]]"}
  - {write: Rides, from: "[[reasons]]"}
  - {write: Bond, from: "The rider on your left [[bonds]]", if: players > 1}
  - {write: Bond, from: "Someone in this town [[bonds]]", if: players == 1}

level_up:
  - name: Even levels
    text: Add [[Even levels.add]] to a random trait, by one roll on [[traits|the trait table]].
    ruling: The random trait is one [[traits.die]] on the trait table.
    add: 1
    to: random stat
    if: level is even
  - name: Odd levels
    text: Choose or roll a new [[knacks|knack]].
    choose: knacks
    if: level is odd
  - name: Theme
    text: With your first spell, take one [[themes|theme]].
    choose: themes
    as: theme
    if: has('spell') and not has('theme')
    varied: yes
  - {add: -xp.boxes, to: xp, if: xp >= xp.boxes} # a saved rider starts a new track

variants:
  sturdy:
    addition: yes
    text: >
      Everyone starts with at least [[numbers.least hp]] HP, and so is less likely to drop on their
      very first complication.
    creation:
      - add: max(0, numbers.least_hp - hp)
        to: hp
        later: yes

sheet:
  top: notes
  side: [values, stats]
  attacks:
    - {name: Unarmed, damage: d6-1, stat: Toughness, addition: yes}
  rolls:
    - {name: Short rest, dice: 1d6, plus: hp_bonus, text: a harsh camp}
    - {name: Full rest, dice: 2d6, plus: hp_bonus, text: somewhere comfortable}
    - {name: Healing stops at, plus: Full_rest.dice.best + Full_rest.plus}
  text: >
    **Resting** re-rolls your HP; keep the old number if it is higher.
    **Ammo** is marked off when the GM says so.
    **Once-a-day** boxes clear at dawn.
