# yaml-language-server: $schema=../../schemas/pack.json
# The opening pages of `make pack`. To add something to bring, add a line under bring:
#   - A candle.

bring:
  - Two six-sided dice and one twelve-sided die. A four-sided one too, to make new adventurers.
  - A pencil each, and an eraser.
  - Scissors for the cards; tape and cardboard for the screen.
  - Two hours, and something to eat.

advice: |
  **Start with the sheet, not the rules.** Let them pick an adventurer by name. Point to the skills marked
  Trained or Master: "With these, a bad roll still leaves you a choice." Then read the opening.

  **Name the check for them.** "That's Stealth, Standard: two dice, plus the number in that column."
  By the third time they will find it before you do.

  **Say the stakes first.** Nobody minds a disaster that they chose. The hard bargain is the best
  moment in this game, so slow down, name the price, and wait.

  **When they freeze, describe one more thing.** A draft, a smell, a loose tile. Or offer two ideas
  and add "or something else?" Their first odd plan should work.

  **Ask everyone** before anyone rolls twice.

  **Warn them about fights.** Any attack under 10 hurts the attacker, and two hits can drop them. Let
  every creature be willing to talk, flee or take a sausage.

  **Ask what they'd rather not have in the story,** and make snake-eyes only as gruesome as that allows.

  **End on time,** with a question: what does your adventurer do next?

primer: |
  ## It's a conversation

  You play one **adventurer** in a dungeon. The **game master**, or GM, describes it and asks *what do
  you do?* Answer in your own words. You can try anything a person could try, and you can't do it wrong.

  ## When it's risky, roll

  The GM names a skill and one of two checks. Find the skill on your sheet: the sum is already done.
  **2d6** is two ordinary dice, and **1d12** is the round-looking one.

  [[check: Standard Check]]

  [[check: Binary Check]]

  [[section: An example of play]]
