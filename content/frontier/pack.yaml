# yaml-language-server: $schema=../../schemas/pack.json
# The opening pages of `make pack`. To add something to bring, add a line under bring:
#   - A hat.

bring:
  - Two ordinary dice for each player, or two to pass around.
  - A pencil each, and an eraser.
  - Scissors for the cards; tape and cardboard for the screen.
  - Two hours, and something to eat.

advice: |
  **Hand over a rider, not a rulebook.** Fan out the sheets and let them pick by name. Point to three
  things: the traits, the knack, and the results along the bottom. Then start. Everything else can
  wait until it happens.

  **Get to a roll in five minutes.** Say the risk out loud, let them throw the dice, and let them read
  the result off their own sheet. After two rolls they know the game.

  **When they freeze, offer two ideas and a door.** "You could rush him, or try talking. Or something
  else?" Take the something else whenever you can. Their first odd plan should work.

  **Go around the table.** There are no turns, so ask everyone before anyone rolls twice.

  **Voices are optional.** "I ask him about the bell" is as good as a speech.

  **Make the first miss fun.** Hand over the XP with ceremony, and make it trouble, not damage. One hit
  can drop a new rider, so take ammo, hats and time before HP. If they do hit 0 and miss the endure roll,
  they wake up later, short of a boot.

  **Ask what they'd rather not have in the story,** before you begin, and leave it out.

  **Stop while they want more.** Ask what their rider does with the money. That is your next session.

primer: |
  ## It's a conversation

  You play one **rider** in a wild west where magic is real. The **game master**, or GM, plays everyone
  and everything else. The GM describes where you are and asks *what do you do?* You answer in your
  own words. You can try anything a person could try, and you can't do it wrong.

  ## When it's risky, roll

  The GM names a trait. Roll two dice, add that trait from your sheet, and find the total here.

  [[check: The Roll]]

  ## Your sheet

  Your **knack** is the thing you are best at, so look for chances to use it. **Hit Points** are how much
  harm you can shrug off; at 0, you roll to stay on your feet. Where you see **d6**, roll one die. The
  sums are already done.

  Ask questions, back up your friends, and when in doubt do the thing that would make the better story.

  [[section: An example of play]]
