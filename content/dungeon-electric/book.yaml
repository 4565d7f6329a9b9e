# yaml-language-server: $schema=../../schemas/book.json
# The rulebook: chapters, each with sections. The text is Markdown.
# To add a section, add it under a chapter's sections:
#       - name: House rules
#         text: Whoever brings snacks may re-roll once.
# [[Fights]] points to a page, [[table: items]] on a line of its own prints a table,
# and [[+]] marks an addition.

- name: The Way In
  picture: art/gate.svg
  picture_alt: A stone gate, crackling with lightning.
  text: |
    Under every hill there are stairs, and at the bottom of the stairs something was left switched
    on. You are the sort of person who goes to look.
  sections:
    - name: How it works
      index: [Dice, GM]
      text: |
        One of you is the **game master**, or GM, who describes the dungeon and plays whatever lives
        there. Everyone else plays one **adventurer**. The GM says what you find. You say what you
        do, in ordinary words. When the outcome is in doubt, you make a check, and the dice take the
        story somewhere none of you planned.

        You need pencils, two six-sided dice (**2d6**), one twelve-sided die (**d12**), and a
        four-sided die (**d4**) for making adventurers. For a **d66**, read two d6 as digits:
        [[dice: 2 6]] is 26.
    - name: An example of play
      text: |
        Wren and Odo have found a bronze door, warm to the touch.

        > **GM:** It has a lock the size of a dinner plate, and the hair on your arms is standing up.
        > What do you do?
        >
        > **Odo:** Do I know the maker's mark?
        >
        > **GM:** You either do or you don't, so that's a Binary Check with [[Lore.name]].
        >
        > **Odo:** Six on the d12, and my sheet says +3. Nine.
        >
        > **GM:** Yes. She was famous for locks that bite.
        >
        > **Wren:** I pick it anyway. Standard Check, [[Thievery.name]]: [[dice: 1 3]] and 1. Five. But I'm
        > Trained, so what's the bargain?
        >
        > **GM:** You can fail, and the door stays shut. Or it opens, but your picks melt and a gong
        > goes off somewhere below.
        >
        > **Wren:** I never liked those picks.
    - name: The dungeon
      addition: yes
      text: |
        Nobody knows who dug the first one. Whoever it was had tamed lightning, the way that we have
        tamed horses, and left without turning it loose.

        So the deep places are not dark, quite. Wires run behind the carvings. Doors remember faces.
        Things that should have lain down centuries ago are still on their rounds, and goblins have
        moved into the warm spots. There is treasure, mostly because it is hard to carry out.

        Go in with a plan, a light and a friend, and expect to come out with two of the three.

- name: The Two Checks
  picture: art/dice.svg
  picture_alt: Dice with sparks between them.
  text: |
    Ask what you want to find out. If it is *how does this go?* make a Standard Check. If it is only
    *yes or no?* make a Binary Check.
  sections:
    - name: How does it go?
      index: [Snake-eyes, Boxcars, Criticals]
      text: |
        [[check: Standard Check]]

        When you need an unintended consequence and none springs to mind, roll one.

        [[table: complications]]
    - name: Yes or no?
      text: |
        [[check: Binary Check]]
    - name: Ranks
      index: [Master, Trained, Untrained]
      text: |
        In any skill you are Untrained, Trained or a Master. The **Untrained** roll their stat alone.

        The **Trained** cannot outright fail a Standard Check, except on snake-eyes. On
        [[Failure.range.best]] or less the GM names a price, worse than that of a roll of [[Complication.range]]. Then you choose:
        take the failure, or succeed and pay. On Binary Checks you add
        +[[Binary Check/Trained.bonus]].

        A **Master** has the same choice, and adds +[[Standard Check/Master.bonus]] to Standard Checks.
        On Binary Checks a Master adds +[[Binary Check/Master.bonus]] in place of the
        +[[Binary Check/Trained.bonus]].
    - name: The odds
      text: |
        [[odds: Standard Check]]

        [[odds: Binary Check]]

- name: Adventurers
  picture: art/kit.svg
  picture_alt: An adventurer's sword, rope and lantern.
  text: |
    Roll first and explain afterward. A weak arm or a slow wit is a reason to bring friends.

    [[steps: creation]]

    Say that you roll [[Strength]] −1, [[Dexterity]] +2 and [[Charisma]] −2. Somebody quick, slight and hard to
    like: a Master of [[Thievery.name]], surely, who would rather talk to locks than to people. Put the +[[One better.add]] in
    [[Dexterity]], take the [[Throwing knives.name]], and go.
  sections:
    - name: The stats
      text: |
        Roll [[Stats.roll]] for each. A stat starts between [[Stats.roll.worst]] and +[[Stats.roll.best]], and +0 is ordinary.

        [[table: stats]]
    - name: What you know
      addition: The GM may pair a skill with another stat.
      text: |
        Each skill has a usual stat. The GM may call for another: frightening a goblin by bending a
        poker is [[Persuasion.name]] with [[Strength]].[[+]]

        [[table: skills]]
    - name: What you carry
      addition: Items change what you can try, and never add to a roll.
      text: |
        All weapons hurt alike. They differ in what else they are good for.

        [[table: weapons]]

        [[table: items]]

        An item never adds to a roll.[[+]] It changes what you can try, and what you risk by trying. Climbing
        down a shaft is a Standard Check with your neck at stake. With a [[Rope.name]], it is just climbing down.

        Ask for odd uses. [[Chalk.name]] shows up a draft, the [[Tin whistle.name]] measures a cavern, and the
        [[Wooden pole.name]] is ten feet between you and finding out.
    - name: Who you are
      text: |
        [[table: given names]]

        [[table: bynames]]

        [[table: drives]]

- name: Danger
  picture: art/foes.svg
  picture_alt: A horned skull, and eyes in the dark.
  text: |
    Most of what lives down there can be dodged, fooled or fed. For the rest, there is this page.
  sections:
    - name: Fights
      addition: yes
      index: [Armor, Attacks, Combat, Damage]
      text: |
        Attack with a Standard Check, using [[Melee]] or [[Archery]]. The one roll settles both sides of the
        exchange, and the GM never rolls to hit. Damage comes off **Hit Points**, or HP. Armor
        subtracts [[Leather armor.bonus.armor]] from each hit.

        | Total | Damage |
        |---|---|
        | [[Failure.range]] | Only you take [[numbers.harm]]. |
        | [[Complication.range]] | You deal [[Sword.damage]] and take [[numbers.harm]]. |
        | [[Standard Check/Success.range]] | You deal [[Sword.damage]]. |
        | [[Critical.range]] | You deal [[Critical.deals]]. |
    - name: Falling and rising
      addition: yes
      index: [Death, Dying, Healing, Hit Points, Resting, Sleep]
      text: |
        At 0 HP, make a Binary Check with [[Constitution]]. If you succeed you are unconscious. If you
        fail you are dying until someone tends you. Sleep restores all your HP.
    - name: What lives there
      addition: Most foes give up at half their HP.
      text: |
        A foe needs only HP and a habit.

        [[table: foes]]

        Since all foes hurt alike, the habit is what makes them different. Show it before the fight
        starts, and use it for every complication. Most give up at half their HP.[[+]]
    - name: Traps
      addition: yes
      text: |
        A trap is a question with a clue attached: a scorch mark, a clean patch of floor, a skeleton
        with its hair on end. Someone who asks about the clue gets an answer. Someone who walks on
        makes a Standard Check.

        [[table: traps]]

- name: Running It
  picture: art/stairs.svg
  picture_alt: Stairs and arches.
  addition: yes
  text: |
    Draw five rooms. Put something to want in the last one, something to fear in two others, and
    someone to talk to on the way. That is an evening.

    **Tell them plenty.** A trap that nobody could have noticed is only a tax. Describe the scorch
    marks, and let them work it out.

    **Roll once.** A check settles the matter until something changes. If failure would be dull,
    skip the check.

    **Make bargains hurt.** The Trained will usually pay, so name a price that makes them hesitate:
    the lantern, the way back, a friend's footing.

    **Save the gore for snake-eyes.** It is rare, and they should talk about
    it for weeks.

    **Leave a door shut.** Let them see one way down that they have no time for tonight. They will
    ask you when the next game is.
