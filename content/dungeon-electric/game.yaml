# yaml-language-server: $schema=../../schemas/game.json
# The game's title, its look, and its rules as data. The lists are in the other files.
# To give everyone another item, change "times: 3" under creation.
# "ruling" and "addition" mark what is not in the original game, and the book lists them.
# To print none of that, change my_game to yes.

title: I Sing the Dungeon Electric
subtitle: A fantasy game of two checks
tagline: Go down · take a risk · pay for it
author: An unsigned blog post, with additions
my_game: no
blurb: |
  **Something under the hill is humming.**

  A few stats, a few skills and two ways to roll. One asks *how does it go?* The other asks
  *yes or no?* That is all you need to take a lantern down the stairs.

  For one game master and a few friends, none of whom need have played before.
credits: |
  The core rules started as an unsigned blog post. The wording and pictures are this book's own.

  The post credits its core mechanics to Scrap Princess's *Down World*, its class and combat
  inspiration to Charles Taylor's *Spells and Steel*, and its economics and more to Alexis's
  *Tao of DnD*.
paper: letter
dice: [d4, d6, d12]

look:
  ink: "#12141c"
  accent: "#1546a0"
  tint: "#e9effa"
  display_font: Russo One
  text_font: Spectral
  label_font: Fira Sans Condensed
  cover: art/cover.svg
  light_cover: art/cover-light.svg
  cover_alt: A small figure raises a sword on a great stair, before a gate full of lightning.
  emblem: art/emblem.svg
  ornament: art/ornament.svg
  corner: art/corner.svg
  card_back: art/card-back.svg

values:
  hp:
    name: Hit Points
    formula: 8 + Constitution
    text: "[[hp.formula]]. Sleep restores all."
    addition: yes
  armor:
    name: Armor
    text: Subtract from each hit.
    addition: yes

# Numbers that several pages state. [[numbers.harm]] prints one.
numbers:
  harm: d6

kinds:
  trained: {name: Trained, heading: Skills}
  master: {name: Master, heading: Skills}

tables:
  stats: {rolled: no}
  skills: {icon: art/skill.svg, addition: yes}
  weapons: {icon: art/gear.svg, addition: yes}
  items: {icon: art/gear.svg, addition: yes}
  foes: {rolled: no, addition: yes}
  traps: {addition: yes}
  complications: {addition: yes}
  given names: {addition: yes}
  bynames: {addition: yes}
  drives: {title: Why you go down, addition: yes}

checks:
  - name: Standard Check
    short: Standard
    text: For most risky actions.
    dice: 2d6
    odds: [-3, 0, 3, 4]
    bands:
      - name: Failure
        range: 6 or less
        text: You fail, and face the consequences.
        brief: Face the consequences. In a fight, only you take [[numbers.harm]].
        takes: numbers.harm # in a fight, as `odds --against` weighs it
      - name: Hard bargain
        text: Trained or Master, on [[Failure.range.best]] or less. Fail, or succeed at a steep price.
        takes: numbers.harm
      - name: Complication
        range: 7-9
        text: You succeed, with an unintended consequence or complication.
        brief: Succeed, with a consequence. In a fight, deal [[Sword.damage]] and take [[numbers.harm]].
        deals: damage
        takes: numbers.harm
      - name: Success
        range: 10-11
        text: An unmitigated success.
        brief: An unmitigated success. In a fight, deal [[Sword.damage]].
        deals: damage
      - name: Critical
        range: 12+
        text: A critical success, with extra benefits.
        brief: Succeed, with extra benefits. In a fight, deal [[Critical.deals]].
        deals: 2d6
    naturals:
      - name: Snake-eyes
        roll: 2
        always: Failure
        text: Two ones always fail, and gruesomely.
        ruling: It fails even for the Trained and Masters.
      - name: Boxcars
        roll: 12
        at_least: Success
        text: Two sixes are at least an unmitigated success.
        ruling: It is critical only when the total reaches [[Critical.range.worst]].
    edges:
      - name: Trained
        kind: trained
        turns: {Failure: Hard bargain}
        text: On [[Failure.range.best]] or less, choose between the failure and a success with worse complications than on [[Complication.range]].
        ruling: The GM names the price before the player chooses.
      - name: Master
        kind: master
        bonus: 1
        turns: {Failure: Hard bargain}
        text: As Trained, and +[[Standard Check/Master.bonus]].
  - name: Binary Check
    short: Binary
    text: For a plain yes or no. No complications, no criticals.
    dice: 1d12
    odds: [-3, 0, 3]
    bands:
      - {name: "No", range: 7 or less, text: You fail.}
      - {name: "Yes", range: 8+, text: You succeed.}
    edges:
      - {name: Trained, kind: trained, bonus: 2}
      - name: Master
        kind: master
        bonus: 3
        ruling: On Binary Checks, a Master's bonus replaces that of being Trained.

creation:
  - name: Stats
    text: Roll [[Stats.roll]] for each stat, in order.
    roll: 1d4 - 1d4
    into: each stat
  - name: One better
    text: You may add +[[One better.add]] to one stat, to a maximum of +[[One better.max]].
    ruling: A pregen always takes it.
    add: 1
    to: any stat
    max: 3
    later: yes # so that a pregen can put it where its skills are
  - name: Mastery
    text: Be a Master of one [[skills|skill]].
    addition: yes
    choose: skills
    as: master
    varied: yes
  - name: Training
    text: Be Trained in [[Training.times]] others.
    addition: yes
    choose: skills
    as: trained
    times: 2
  - name: Arms
    text: Take one [[weapons|weapon]].
    addition: yes
    choose: weapons
    varied: yes
  - name: Kit
    text: Then roll [[Kit.times]] [[items]].
    addition: yes
    pick: items
    times: 3
  - name: Health
    text: Your HP are [[hp.formula]].
    addition: yes
  - name: Name
    text: Take a name, and a reason to go down there.
    addition: yes
    write: name
    from: "[[given names]] [[bynames]]"
  - {write: Goes down, from: "[[drives]]"}

sheet:
  top: stats
  side: [values, gear]
  main: [ranked, attacks, notes]
  side_on: right
  current: hp
  ranked: skills
  text: >
    **At 0 HP,** make a Binary Check with [[Constitution]]. Yes: you are unconscious.
    No: you are dying until someone tends you.
