# yaml-language-server: $schema=../../schemas/pack.json
# The opening pages of `make pack`. To add something to bring, add a line under bring:
#   - A candle.
# Text with an "if" is printed only for that many players: `make pack PLAYERS=1`.

bring:
  - Two six-sided dice and one twelve-sided die.
  - A pencil each, and an eraser.
  - Scissors for any cards; tape and cardboard for the screen.
  - Two hours, and something to eat.

advice:
  - if: players == 1
    text: |
      **A lone adventurer gets a follower.** You play someone met on the way, who stops the first hit in each fight,
      tends them if they fall, and never rolls or has the best idea. Send one foe at a time.
  - |
    **Start with the sheet, not the rules.** Point to the skills marked Trained or Master:
    "With these, a bad roll still leaves you a choice." Then read the opening.

    **Name the check for them.** "That's [[Stealth]], Standard: two dice, plus the number in that column."
    By the third time they will find it before you do.

    **Say the stakes first.** Nobody minds a disaster that they chose. The hard bargain is the best
    moment in this game, so slow down, name the price, and wait.

    **When they freeze, describe one more thing.** A draft, a smell, a loose tile. Or offer two ideas
    and add "or something else?" Their first odd plan should work.
  - if: players > 1
    text: |
      **Ask everyone** before anyone rolls twice.
  - |
    **Warn them about fights.** Any attack under [[Standard Check/Success.range.worst]] hurts the attacker, and two hits can drop them. Let
    every creature be willing to talk, flee or take a sausage.

    **Ask what they'd rather not have in the story,** and make snake-eyes only as gruesome as that allows.

    **End on time,** with a question: what does your adventurer do next?

primer:
  - |
    ## It's a conversation

    You play one **adventurer** in a dungeon. The **game master**, or GM, describes it and asks *what do
    you do?* Answer in your own words. You can try anything a person could try, and you can't do it wrong.
  - if: players == 1
    text: |
      You won't be alone. The GM plays a **follower**, who stops the first hit in each fight, and tends you if you fall.
  - |
    ## When it's risky, roll

    The GM names a skill and one of two checks. Find the skill on your sheet: the sum is already done.
    **2d6** is two ordinary dice, and **1d12** is the round-looking one.

    [[check: Standard Check]]

    [[check: Binary Check]]
  - if: players > 1
    text: |
      [[section: An example of play]]
  - if: players == 1
    text: |
      ## An example of play

      Wren has found a bronze door, warm to the touch.

      > **GM:** It has a lock the size of a dinner plate, and the hair on your arms is standing up.
      > What do you do?
      >
      > **Wren:** I pick it. Standard Check, [[Thievery]]: [[dice: 1 3]] and 1. Five. But I'm Trained,
      > so what's the bargain?
      >
      > **GM:** You can fail, and the door stays shut. Or it opens, but your picks melt and a gong
      > goes off somewhere below.
      >
      > **Wren:** I never liked those picks.
