# yaml-language-server: $schema=../../schemas/book.json
# The rulebook: chapters, each with sections. The text is Markdown.
# To add a chapter, add it at the end. To add a section, line it up with a chapter's others.
#   - name: House Rules
#     text: A natural 2 always spooks the horses.
# [[Rest]] points to a page, [[Rifle.damage]] prints a number that lives elsewhere,
# [[Charm.name]] a name with no page, and [[table: themes]], on a line of its own, a table.
# [[dice: Survival]] shows the dice that roll an entry, and [[+]] marks an addition.

- name: Pull Up a Log
  picture: art/campfire.svg
  picture_alt: A campfire under the stars.
  text: |
    There is a road that runs west, and there is a place where it quits. The maps quit there too.
    What comes after is mesa and salt pan and snow, a few stubborn towns, and a good deal that the
    preachers would rather not discuss. You are one of the people who keep riding.

    If this is your first game, good. You have nothing to unlearn.
  sections:
    - name: What this game is
      index: [GM, Players, Riders]
      text: |
        It is a conversation. One of you is the **game master**, or GM, who describes the world and
        speaks for everyone in it. Each of the others plays one **rider**. The GM tells you what
        your rider sees, and asks the only question that matters: *what do you do?*

        You answer in plain words. There is no list of moves. You can try whatever a person in that
        spot could try: talk, run, lie, climb, shoot, or buy the man a drink. Mostly the GM just
        tells you what happens. When it could go badly, you roll the dice, and nobody at the table
        knows what comes next.

        Nobody wins. You play to have a story worth telling afterward.
    - name: What you need
      index: Dice
      text: |
        A few friends, some pencils, an evening, and ordinary dice.

        **d6** means one die. **2d6** means two, added together, and **d6+1** means one die plus one.
        For a **d66**, roll two dice one after the other and read them as digits:
        [[dice: 3 5]] is 35. A **d666** is the same with three.

        A **scene** is one stretch of action in one place: a fight, a parley, a night in camp.
    - name: An example of play
      text: |
        Two riders, Nell and Amos, have tracked a stolen mule to a barn at dusk.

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
        > **Amos:** I stroll up and cast [[Charm.name]]. I want him to feel he's earned a night off.
        > [[dice: 1 2]] and 2 for [[Eeriness]]. Oh. Five.
        >
        > **GM:** A miss, so mark [[numbers.xp for a miss]] XP. Your magic comes from bad weather, doesn't it? He yawns,
        > and then lightning hits the weathervane. The hay is on fire. Nell, you're lying in it.
        > What do you do?
    - name: The country
      addition: yes
      text: |
        There is no map to memorize. Three things are true, and you can make up the rest together.

        **Towns are small and far apart.** Each has one store, one law, and one thing that nobody
        talks about.

        **Magic is weather, not science.** Everyone has seen a little. Few can call it, and those who
        can are offered a chair and watched closely.

        **The farther out, the stranger.** A day past the road, the animals are too clever. A week
        past, the stars are wrong. Nobody has come back from a month, at least not as themselves.

- name: Playing
  picture: art/cards.svg
  picture_alt: A revolver, playing cards and dice.
  text: |
    One roll runs the whole game. Learn this page and you can leave the rest to the GM until it
    comes up.
  sections:
    - name: Taking a risk
      index: [Critical hits, Miss, Persuading, Rolling, Sneaking]
      addition: Each risk gets one roll.
      text: |
        When you try something risky, the GM says what might go wrong and which of your
        [[traits]] fits. Roll [[The Roll.dice]] and add that trait.

        [[check: The Roll]]

        If nothing could go wrong, don't roll. You just do it. If it could not possibly work,
        the GM says so, and you think of something else. And each risk gets one roll: after a miss you
        don't try again, because by then things have changed.[[+]]
    - name: What it costs
      index: [Complications, Debility, Threats]
      addition: A debility is [[numbers.debility]] to one trait until a [[full rest]].
      text: |
        On a roll of [[At a cost.range]] you get what you wanted, and a cost besides. On a miss you just get
        the bad part, and it is usually what you were warned about. Here are some, but the GM may name any that fits.

        [[table: costs]]

        A **debility** is a hurt that hampers you: [[numbers.debility]] to one trait until a [[full rest]].[[+]]
    - name: Your chances
      index: Odds
      text: |
        Most rolls come out somewhere in the middle, which is where the stories are.

        [[odds: The Roll]]
    - name: Fighting
      index: [Ammo, Armor, Combat, Damage, Initiative, Punching, Reloading]
      ruling: Armor is subtracted from each hit.
      addition:
        - Only players roll, and there is no initiative.
      text: |
        A fight is more of the same. Nobody takes turns, and only the players roll.[[+]] The GM
        says what the other side is about to do, and you say what you do about it.

        Attack with **[[Shotgun.stat]]** at range and **[[Unarmed.stat]]** up close. When you deal damage, roll
        your weapon's dice and the foe loses that many **Hit Points**, or HP. Bare hands do
        [[Unarmed.damage]].[[+]] **Armor** is subtracted from each hit. Foes hurt you as a cost or a
        threat, when your own roll falls short.

        Nobody counts bullets. A ranged weapon comes with [[Rifle.boxes.Ammo]] **ammo**, and after a
        bad roll the GM may have you mark one off. At zero, you are out.
    - name: At zero HP
      index: [Death, Dying, Wounds]
      text: |
        Running out of HP does not kill you. It only raises the question.

        [[check: Endure]]
    - name: Rest
      index: [Healing, Hit Points, "[[Short rest]]", "[[Full rest]]", Sleep]
      ruling: A harsh camp gives a [[short rest]], and a comfortable one a [[full rest]].
      addition:
        - Healing stops at the best possible [[full rest]]. The original gives no maximum HP.
        - Once-a-day items refresh at dawn.
      text: |
        You may re-roll your HP when you rest. Camping in harsh conditions is a **[[short rest]]**: roll
        [[Short rest.dice]]. Somewhere comfortable, such as an inn, is a **[[full rest]]**: roll
        [[Full rest.dice]]. If the result is below your current HP, discard it.

        The HP that you start with are no ceiling. Some mornings you simply wake up better than others.
        Healing, by spell or by bandage, stops at the best that you could roll on a [[full rest]].[[+]]

        Anything that works once a day is ready again at dawn.[[+]]
    - name: Levels
      index: [Experience, Level up, XP]
      text: |
        You learn by getting it wrong. Every miss gives [[numbers.xp for a miss]] XP, and every [[xp.boxes]] XP gives a level.

        [[steps: level_up]]

        HP does not grow with level. A bullet is a bullet.

- name: Making a Rider
  picture: art/saddle.svg
  picture_alt: A rider's gear.
  text: |
    It takes five minutes, and the dice do most of it. Don't plan anyone in advance. Roll, look at
    what you got, and ask what sort of person would be carrying that.
  sections:
    - name: Step by step
      index: Character creation
      text: |
        [[steps: creation]]
    - name: The traits
      text: |
        A trait is a number that you add to your rolls. At +0 you are as good as most people.
        At +2 they have heard of you. The same trait may come up twice.

        [[table: traits]]
    - name: Making Nell
      text: |
        > **Traits.** [[dice: Dexterity]] is [[Dexterity]]. [[dice: Your choice]] is our choice, so we wait to see the knack.
        >
        > **Knack.** [[dice: A Skill]] is a skill, and [[dice: Survival]] makes it [[Survival.name]]. A tracker needs her
        > wits, so the free point goes to [[Wisdom]]. No spell, so no theme.
        >
        > **Equipment.** [[dice: Six-gun]] offers the [[Six-gun.name]] or the [[Bow.name]], and we take the first.
        > [[dice: Winter cloak]] gets her the [[Winter cloak.name]], and [[dice: Friendly dog]] the [[Friendly dog.name]].
        >
        > **Dollars.** Her [[Dollars.roll]] comes up low. It will be a short stay in town.
        >
        > **Hit Points.** Her [[Hit Points.roll]] comes up about average.

        A tracker with a warm coat, a dog and thin pockets. She has been up in the snow a long time,
        and she came down because something up there started tracking *her*. Now she needs only a name
        from [[Names and Faces]].

- name: Knacks and Spells
  picture: art/magic.svg
  picture_alt: A grimoire, a candle and a raven.
  text: |
    A knack is the thing you do better than anyone else in the room. You start with one and gain
    another at every odd level. If you roll a skill or a spell that you already have, roll again.

    [[table: knacks]]
  sections:
    - name: Using a skill
      addition: A skill applies if you can say in one breath how it would help.
      text: |
        On any roll in your skill's domain, re-roll the lowest die and keep the higher result.
        Say you roll [[dice: 5 1]] while tracking, and you have [[Survival.name]]. Pick up the one and throw
        it again. It can only get better.

        Skills are wide on purpose. If you can say in one breath how yours would help, it does.[[+]] And
        anyone may *try* to pick a lock or set a bone. The skill only makes it likelier to end well.

        [[table: skills]]
    - name: Casting a spell
      index: Magic
      text: |
        Roll [[The Roll.dice]] + [[spells.stat]], as often as you dare. Spells work by touch or at conversation
        distance. Nothing is used up, but a low roll lets your [[themes|theme]] off the leash.

        [[table: spells]]

- name: Where Magic Comes From
  picture: art/graves.svg
  picture_alt: A hillside graveyard and a dead tree.
  addition: The original gives its themes only names. How each looks, what it summons and its mishaps are added.
  text: |
    With your first spell, at whatever level that comes, you take a **theme**. You only ever have one.
    It sets how your magic feels and shows, and it hints at the price. Cast out of *[[The night.name]]*,
    [[Charm.name]] is a lullaby; out of *[[Bad weather.name]]*, it is the relief when the storm breaks.

    Each theme here says how casting looks, what [[Conjuration]] calls up, and what can go wrong.[[+]]
    On a low roll, the GM may pick one of its mishaps or have you roll for it.

    [[table: themes]]
  sections:
    - name: Your own theme
      addition: yes
      text: |
        A good theme is a place, a force or a bad bargain that you could paint on the side of a wagon.
        Name it in a few words, and then answer three questions.

        **What do people see?** Pick one sight and one sound or smell. Use them every time you cast.

        **What comes when you call?** It should be something that you are a little afraid of.

        **What does it want back?** Three mishaps: one that costs you, one that costs your friends,
        and one that will matter later.

- name: Gear and Money
  picture: art/town.svg
  picture_alt: A street of false-fronted stores.
  text: |
    Everything you own fits on one horse, and you may not have the horse. Roll once on each of the
    three tables. Where a row offers more than one thing, take the one you like.

    Gear is also a set of questions. Who had the rifle before you? Why is the deck marked? You need
    not know yet, but the GM is allowed to ask.

    [[table: weapons]]

    [[table: trail gear]]

    [[table: personal items]]
  sections:
    - name: At the store
      index: [Money, Shopping, Spare change]
      text: |
        Count your dollars, but not your spare change. It never runs out, and it covers anything
        very cheap.

        [[table: prices]]

        Ask a merchant for something unusual, and roll.

        [[table: scarcity]]
    - name: Honest work
      index: Bounties
      text: |
        You will have noticed that [[a horse.name]] costs [[a horse.price]] and that you have
        [[Dollars.roll]] dollars. There is a wall of posters at the sheriff's office.

        [[table: rewards]]

        The last line is not a misprint. Whoever pays for the poster decides who goes on it, so it is
        worth asking around before you collect.

- name: Running the Game
  picture: art/trail.svg
  picture_alt: A wagon on a trail among mesas.
  text: |
    You don't need a plot. You need a place, a few people who want things they can't all have, and
    something that gets worse if nobody steps in. Then let the riders ruin it.
  sections:
    - name: The GM’s job
      addition: yes
      text: |
        **Show the threat first.** The rattle comes before the bite. Before any roll, say what a miss
        would mean, and let the player change their mind.

        **Let a success be a success.** On a roll of [[At a cost.range]] they really do get what they were
        after. The cost comes on top.

        **Never let nothing happen.** A missed roll to pick a lock is not a locked door. It is the
        door opening from the other side.

        **Go easy on damage.** One hit can drop a new rider. It is only one of
        [[costs|many costs]], and the dullest.

        **Ask.** What does your ward look like? How do you know this sheriff? Then use the answer.
    - name: The opposition
      text: |
        A foe is HP, damage and something they want. Most would rather run than die, and a horror
        should be beaten by finding its weakness, not by standing there and trading shots.

        [[table: foes]]
    - name: Next week
      addition: yes
      index: Adventures
      text: |
        When you need an evening's trouble, roll for it. Then name the town, decide who is lying, and
        write down three things that will happen, each worse than the last, if the riders do nothing.

        [[table: troubles]]

        Start in the middle, with something already on fire or running downhill. Stop when the
        question you opened with has an answer, even if it is early. A short evening that ends well is
        how you get a second one.

- name: Names and Faces
  picture: art/posters.svg
  picture_alt: Wanted posters nailed to a fence.
  text: |
    For riders, and for everyone they meet. Roll, or run a finger down the page and stop somewhere.

    [[table: first names]]

    [[table: last names]]

    [[table: looks]]

    [[table: reasons]]

    [[table: bonds]]
  sections:
    - name: When you can’t decide
      text: |
        Some knacks and items ask you to choose a detail. Anything you think of is better than what
        is here.

        [[table: forms]]

        [[table: methods]]

        [[table: senses]]

        [[table: subjects]]

        [[table: enemies]]

        [[table: bearings]]

        [[table: objects]]
