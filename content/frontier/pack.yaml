# yaml-language-server: $schema=../../schemas/pack.json
# The opening pages of `make pack`. To add something to bring, add a line under bring:
#   - A hat.
# Text with an "if" is printed only for that many players: `make pack PLAYERS=1`.

bring:
  - {if: players > 1, text: "Two ordinary dice for each player, or two to pass around."}
  - {if: players == 1, text: Two ordinary dice.}
  - A pencil each, and an eraser.
  - Scissors, tape and cardboard, for the screen and any cards.
  - Two hours, and something to eat.

advice:
  - if: players == 1
    text: |
      **A lone rider gets a partner.** You play someone local, who tags along, stops the first hit in
      each fight, and never rolls or has the best idea. Send one foe at a time.
  - |
    **Hand over a rider, not a rulebook.** Point to three things on the sheet: the traits, the knack,
    and the results along the bottom. Then start. Everything else can wait until it happens.

    **Get to a roll in five minutes.** Say the risk out loud, let them throw the dice, and let them read
    the result off their own sheet. After two rolls they know the game.

    **When they freeze, offer two ideas and a door.** "You could rush him, or try talking. Or something
    else?" Take the something else whenever you can. Their first odd plan should work.
  - if: players > 1
    text: |
      **Go around the table.** There are no turns, so ask everyone before anyone rolls twice.
  - |
    **Voices are optional.** "I ask him about the bell" is as good as a speech.

    **Make the first miss fun.** Hand over the XP with ceremony, and make it trouble, not damage. One hit
    can drop a new rider, so take ammo, hats and time before HP. If they do hit 0 and miss their [[Endure]] roll,
    they wake up later, short of a boot.

    **Ask what they'd rather not have in the story,** before you begin, and leave it out.

    **Stop while they want more.** Ask what their rider does with the money. That is your next session.

primer:
  - |
    ## It's a conversation

    You play one **rider** in a wild west where magic is real. The **game master**, or GM, plays everyone
    and everything else. The GM describes where you are and asks *what do you do?* You answer in your
    own words. You can try anything a person could try, and you can't do it wrong.
  - if: players == 1
    text: |
      You won't ride alone. The GM plays a **partner**, who stops the first hit in each fight.
  - |
    ## When it's risky, roll

    The GM names a trait. Roll [[The Roll.dice]], add that trait from your sheet, and find the total here.

    [[check: The Roll]]

    ## Your sheet

    Your **knack** is the thing you are best at, so look for chances to use it. **Hit Points** are how much
    harm you can shrug off; at 0, you roll to stay on your feet. **d6** is one die, and **2d6** is two. The
    sums are already done.
  - if: players > 1
    text: |
      Ask questions, back up your friends, and when in doubt do the thing that would make the better story.

      [[section: An example of play]]
  - if: players == 1
    text: |
      Ask questions, and when in doubt do the thing that would make the better story.

      ## An example of play

      Nell has tracked a stolen mule to a barn at dusk.

      > **GM:** There's one man on guard, sitting on a barrel with a shotgun. What do you do?
      >
      > **Nell:** Is there another way in?
      >
      > **GM:** A hayloft door, twelve feet up. If you slip, he'll hear. Roll [[Dexterity]].
      >
      > **Nell:** [[dice: 4 3]] and 1 for my [[Dexterity]]. Eight.
      >
      > **GM:** So you do it, at a cost. You're in, but your gun slides out of its holster
      > and lands in the yard. He's getting up to look.
      >
      > **Nell:** I moan like a ghost. [[dice: 1 2]] and nothing for [[Eeriness]]. Oh. Three.
      >
      > **GM:** A miss, so mark [[numbers.xp for a miss]] XP. He isn't fooled. But something behind you in the hay
      > moans back. What do you do?
