# yaml-language-server: $schema=../../schemas/adventure.json
# The adventure in `make pack`. To add a person, add an entry under people:
#   - name: Old Marl
#     text: A shepherd with no eyebrows.
#     details: {Wants: His sheep back.}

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

  Checks are Standard unless marked. When the party acts together, one of them rolls. With three or more
  adventurers, start with the first box ticked.

places:
  - name: The Struck Oak
    text: >
      Catch the goblin Nub (**Athletics**) or calm him (**Persuasion**); **Medicine** for his burns makes
      a friend. Even fleeing, he drops the handout and one concert ticket. Asked, he says where Tilly is,
      and that they will want the gloves from the Eel Stair and the big jar from the Jar Room. A door
      leads east to the Hall. Nub or **Survival** (Binary) shows a crawlway to the eels.
  - name: Hall of Copper Saints
    text: >
      Arcs jump between two rows of statues. **Perception** finds the rhythm; a failure gets through, for
      d6 damage. Steps go south to the eels. At the east door the last Saints, one for every two
      adventurers, ask for tickets. Show one each, bluff (**Deception**), slip by (**Stealth**) or fight
      (**Melee**). Beyond is the Jar Room.
  - name: The Eel Stair
    text: >
      Stepping stones cross a cistern that flickers with eels. Food draws them off, or **Archery** cuts a
      cord and drops a bridge. Otherwise it is **Athletics**, and a failure swims across for d6. On the
      far side hang waxed gloves, proof against any shock. Up the stair, a Saint keeps the Engine's stage
      door. Performers only: everyone auditions, with any skill (Binary). If half pass, all go in (tick).
      If not, they go around by the Hall.
  - name: The Jar Room
    text: >
      Shelves of bottled sparks, whimpering. Swallowing one heals d6, once each. **Thievery** opens a
      cabinet with sixty gold pieces and one big empty jar; a failure opens it too, loudly, and brings a
      Saint. **Lore** (Binary) reads the diary: *Nobody came. If only one person had clapped.* It also
      solves the handout: *tall, short, medium.* The east door leads to the Engine.
  - name: The Singing Engine
    text: >
      Tilly plays, unable to stop, while the Maestra conducts. First cross the live floor (**Perception**,
      or wear the gloves). Then pull Tilly free (**Athletics** or **Medicine**); the keys know the rest by
      now, and a Saint comes to hush the hecklers. Last, stop the music: sound the three pipes and duck
      (**Athletics**, or hold up the jar), ground the organ (**Craft**), or applaud and talk the Maestra
      down (**Persuasion**). Tilly knows the pipes' order. A 7–9 costs d6 or something metal, player's
      choice. On 6 or less, tick and try again; a hard bargain ticks and costs d6, but works.

people:
  - name: Nub
    text: A singed goblin who talks very fast.
    details:
      Wants: His quiet cellar back, and the basket.
  - name: Tilly
    text: Twelve, and more cross than frightened.
    details:
      Wants: To go home, but not without the Spark. It is crying.
  - name: Maestra Volt
    text: A ghost in a scorched gown. Blades pass through her.
    details:
      Wants: Applause, just once. She has not thought about the village.

foes:
  - Goblin
  - name: Copper Saint
    hp: 6
    armor: 1
    text: Bows and stands aside at half HP. Believes almost anything.
  - name: Eel swarm
    hp: 5
    text: Cannot leave the water.
  - name: The Spark
    hp: 12
    text: Smashing the organ lets it out, angry. It chases metal, and flees at 0 HP or when shown the sky.

countdown: Tick a box on entering each new place after the Oak, where the text says to, and once more on any snake-eyes.
ticks:
  - "**Tuning.** Everyone's hair stands on end."
  - "**Overture.** Small metal things slide east."
  - "**Slow movement.** Tilly yells, on the beat."
  - "**Crescendo.** The storm arrives overhead."
  - "**Finale.** The roof splits. Say so: one box left."
  - "**The last chord.** One more check each, to save one thing. Then the lightning."

endings:
  - name: The Spark goes free.
    text: Let out, grounded or carried up in the jar, it leaps home. Lightning will never strike these adventurers.
  - name: The Maestra takes a bow.
    text: She plays something quieter, hears the ovation, and fades. The cage falls open, and the Spark sees Tilly home.
  - name: The last chord sounds.
    text: They wake in a crater with Tilly. The village has no roofs, and the crater has more stairs.

notes:
  - name: Keeping it moving
    text: >
      Allow twenty minutes a place and thirty for the Engine. Nub follows a lone adventurer, and tends
      them if they fall. Anyone unconscious or tended is up after the scene with d6 HP; if all fall, tick.
      When the music stops, so does the countdown, and the barrow caves in: one check each to get out with
      their loot.

handout:
  title: Opus One
  subtitle: For organ and captive lightning
  picture: art/handout.svg
  name: Do not open the cage
  text: >
    It knows its own tune and will come out for it. Three pipes, once each. **Never begin with the
    short one. Never end with it. The tall one will not go last.**
  signed: From the notebook of Maestra Volt
