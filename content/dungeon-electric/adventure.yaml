# yaml-language-server: $schema=../../schemas/adventure.json
# The adventure in `make pack`. Others go in a folder called adventures. To add a place, add an entry under places:
#   - name: The Cloakroom
#     read_aloud: Forty coats turn to look at you.
#     foes: [Skeleton]
#     text: |
#       - One **pocket** holds a ticket (*Thievery*).
# "foes" prints their numbers beside the place. The players' map is art/map.svg without its group called "key".

name: The Humming Barrow
addition: yes
pitch: Two hours, for one to four new adventurers.
map: art/map.svg

opening: |
  For three nights the hill above the village has hummed, and every night it is louder. Spoons crawl
  off tables. Yesterday Tilly, the miller's daughter, went up to ask it to stop. Now you stand at a
  split oak, with her father's ten gold pieces in your pocket and a thunderstorm coming. Steps go down between
  the roots. Something small and green bolts up them, with its hair on fire and Tilly's lunch basket in
  its hand. What do you do?

text: |
  **The truth.** Maestra Volt built an organ that plays lightning, and died before its first concert. Her
  ghost has woken and means to give it tonight, with Tilly's living hands. One bolt, the Spark, is caged
  in glass to power it, and the storm is coming to get it back. On the last chord it will strike, and the
  hill will go up.

  **A lone adventurer** has Nub along, who stops the first hit in each fight and tends them if they fall.
  The odds of each fight leave him out. Three or more start with
  one box ticked.

  **Checks** are Standard unless marked, with the skill in *italics*. When several act together, one rolls.

places:
  - name: The Struck Oak
    read_aloud: A cellar among the roots. The hum is in your teeth.
    foes: [Goblin]
    text: |
      - Catch the goblin **Nub** (*[[Athletics]]*) or calm him (*[[Persuasion]]*). *[[Medicine]]* makes a friend.
      - Even fleeing, he drops the **notebook page** and one concert **ticket**.
      - Asked, he gives his **map**, says where Tilly is, and recommends the **gloves** (3) and the **big jar** (4).
      - A **door** leads east (2). Nub or *[[Survival]]* (Binary) shows a **crawlway** (3).
  - name: Hall of Copper Saints
    read_aloud: Lightning jumps between two rows of green statues. They are dressed as ushers.
    foes: [Copper Saint]
    text: |
      - The **arcs** have a rhythm (*[[Perception]]*). A failure gets through, for [[numbers.harm]] damage.
      - At the east door a **Saint** (two, for four adventurers) asks for **tickets**. Show one each, bluff (*[[Deception]]*), slip by (*[[Stealth]]*) or fight (*[[Melee]]*).
      - Beyond is the Jar Room (4). **Steps** go south (3).
  - name: The Eel Stair
    read_aloud: Stepping stones cross a black cistern. The water flickers, and turns to watch.
    foes: [Eel swarm, Copper Saint]
    text: |
      - **Food** draws off the eels, or *[[Archery]]* cuts a cord and drops a **bridge**. Otherwise it is *[[Athletics]]*, and a failure swims across for [[numbers.harm]].
      - Across it hang **waxed gloves**, which stop any shock.
      - Up the stair, a **Saint** keeps the stage door (5). Performers only: each adventurer **auditions**, with any skill (Binary). If at least half pass, the door opens (tick). If not, go around by the Hall.
  - name: The Jar Room
    read_aloud: Shelves of bottled sparks, all whimpering, and a desk.
    foes: [Copper Saint]
    text: |
      - A swallowed **spark** heals d6, once each.
      - A **cabinet** (*[[Thievery]]*) holds sixty gold pieces and one **big empty jar**. A failure opens it too, loudly, and brings a Saint.
      - The **diary** (*[[Lore]]*, Binary) ends, "Nobody came. If only one person had clapped." It also solves the notebook page: **tall, short, medium**.
      - A newspaper **clipping** marks the page; hand it over. The east door leads to the Engine (5).
  - name: The Singing Engine
    read_aloud: An organ as tall as a church, with lightning caged in its heart. Tilly is playing, and cannot stop. A ghost conducts.
    foes: [Copper Saint, The Spark]
    text: |
      - Cross the **live floor** (*[[Perception]]*, or the gloves).
      - Then pull **Tilly** free (*[[Athletics]]* or *[[Medicine]]*). She knows the pipes' order. The keys play on, and a **Saint** comes to hush the heckling. [[odds: Copper Saint]]
      - Last, **stop the music**: sound the three **pipes** and duck (*[[Athletics]]*, or hold up the jar), ground the **organ** (*[[Craft]]*), or applaud and talk the **Maestra** down (*[[Persuasion]]*).
      - A roll of [[Complication.range]] costs [[numbers.harm]] or something metal, player's choice. On [[Failure.range.best]] or less, tick and try again; a hard bargain ticks and costs [[numbers.harm]], but works.

people:
  - name: Nub
    text: A singed goblin who talks very fast.
    details:
      Wants: His quiet cellar back, and the basket.
  - name: Tilly
    text: Twelve, and more cross than frightened.
    details:
      Wants: To go home, with the Spark. It is crying.
  - name: Maestra Volt
    text: A scorched ghost. Blades pass through.
    details:
      Wants: Applause, just once. She has not thought about the village.

foes:
  - name: Copper Saint
    hp: 3
    armor: 1
    text: Bows and stands aside at 0 HP. Believes almost anything.
  - name: Eel swarm
    hp: 5
    text: Meant to be lured off, not fought. Cannot leave the water.
  - name: The Spark
    hp: 12
    text: Meant to be freed, not fought. Smashing the organ lets it out, angry. It chases metal, and flees at 0 HP or when shown the sky.

countdown: Tick a box on entering each new place after the Oak, where the text says to, and once more on any snake-eyes.
ticks:
  - "**Tuning.** Hair stands on end."
  - "**Overture.** Small metal things slide east."
  - "**Slow movement.** Tilly yells, on the beat."
  - "**Crescendo.** The storm arrives overhead."
  - "**Finale.** The roof splits. Say so: one box left."
  - "**The last chord.** One more check for each adventurer, to save one thing. Then the lightning."

endings:
  - name: The Spark goes free.
    text: Let out, grounded or carried up in the jar, it leaps home. Lightning will never strike whoever helped it.
  - name: The Maestra takes a bow.
    text: She plays something quieter, hears the ovation, and fades. The cage falls open, and the Spark sees Tilly home.
  - name: The last chord sounds.
    text: Everyone wakes in a crater, Tilly too. The village has no roofs, and the crater has more stairs.

notes:
  - name: Keeping it moving
    text: |
      - Allow **twenty minutes** a place, and thirty for the Engine.
      - Anyone **unconscious** or tended is up after the scene with d6 HP. If no adventurer is left standing, tick.
      - When the music stops, so does the countdown, and the barrow **caves in**: one check for each adventurer to get out with the loot.

handouts:
  - kind: poster
    title: Opus One
    subtitle: For organ and captive lightning
    picture: art/handout.svg
    name: Do not open the cage
    text: >
      It knows its own tune and will come out for it. Three pipes, once each. **Never begin with the
      short one. Never end with it. The tall one will not go last.**
    signed: From the notebook of Maestra Volt
  - kind: map
    title: Nub's Cellar
    text: All of this is mine. Do not pet the eels.
    signed: Nub
  - kind: newspaper
    title: The Valley Crier
    subtitle: Concert Put Off, Composer Dead
    text: |
      Maestra Volt's recital for organ and lightning did not take place on Friday, owing to the lightning.

      The Maestra, who spent forty years building the instrument inside a hill, had printed two hundred
      tickets. She sold none. She is understood to have waited three hours in her best gown, said "They will
      have been held up," and gone to tune the thing herself, without her **waxed gloves**.

      The coroner found that a length of **copper run into the ground** would have made it as harmless as a
      cow. He was not asked to the funeral, at which there was nobody else.

      Her statues are still on duty, and will stand aside for anyone who claims to be **a critic**.

      A neighbor recalls her as no trouble. "She asked me once what **clapping** sounded like, up close,"
      he said. "I would have shown her, but I was holding a pig."

      The hill has been shut. It is not expected to be heard from again.
    signed: Turnips are up. See page two.
