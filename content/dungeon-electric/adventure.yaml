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
  split oak, with her father's savings in your pocket and a thunderstorm coming. Steps go down between
  the roots. Something small and green bolts up them, with its hair on fire and Tilly's lunch basket in
  its hand. What do you do?

text: |
  **The truth.** Maestra Volt built an organ that plays lightning, and died before its first concert.
  Her ghost has woken and means to give it tonight, with Tilly's living hands. One bolt, the Spark, is
  caged inside. When the storm arrives and the last chord sounds, the hill and the village will go up
  together.

places:
  - name: The Struck Oak
    text: >
      Catch the goblin Nub (**Athletics**) or calm him (**Persuasion**); **Medicine** for his burns makes a friend.
      Even fleeing, he yells "Don't wear metal!" and drops the diagram: give out the handout.
      **Survival** finds his crawlway to the Eel Stair.
  - name: Hall of Copper Saints
    text: >
      Two rows of statues, with arcs jumping between them (d6). **Perception** finds the rhythm. The last
      Saints are ushers, and ask for tickets. Bluff them (**Deception**), slip by (**Stealth**), or fight
      (**Melee**). Doors lead north and south.
  - name: The Eel Stair
    text: >
      Stepping stones cross a cistern that flickers with eels. Food draws them off; a fall costs d6.
      **Archery** can cut the cord that holds up a bridge. On the far side hang a pair of waxed gloves,
      proof against any shock.
  - name: The Jar Room
    text: >
      Shelves of bottled sparks, whimpering. **Thievery** opens a cabinet with sixty gold pieces and one
      great empty jar. **Lore** reads the notebook, which Nub can also recite: *tall, short, middle opens
      the cage.* A dropped jar brings a Saint.
  - name: The Singing Engine
    text: >
      Tilly plays, unable to stop, while the Maestra conducts. It takes one check to get across the
      live floor, one to pull Tilly free, and one to deal with the Spark: play the three pipes, jar it,
      or ground the organ (**Craft**). Tilly shouts the order if nobody knows it.

people:
  - name: Nub
    text: A singed goblin who talks very fast.
    details:
      Wants: His quiet cellar back, and to keep the basket.
  - name: Tilly
    text: Twelve years old, and more cross than frightened.
    details:
      Wants: To go home, but not without the Spark. It is crying.
  - name: Maestra Volt
    text: A ghost in a scorched gown. Blades pass through her.
    details:
      Wants: Applause, just once. She has not thought about the village.

foes:
  - name: Copper Saint
    hp: 6
    armor: 1
    text: One for every two adventurers. Throws people out rather than killing them.
  - name: Eel swarm
    hp: 5
    text: Cannot leave the water. Always hungry.
  - name: The Spark
    hp: 12
    text: Loose if the organ is smashed. Goes for metal, and flees toward open sky.

countdown: Tick a box on leaving each place after the first, on any snake-eyes, and at 90 minutes of play.
ticks:
  - "**Tuning.** Everyone's hair stands on end."
  - "**Overture.** Small metal things slide east."
  - "**Crescendo.** The storm arrives. The Saints march to the Engine."
  - "**Finale.** The roof splits open to the sky."
  - "**The last chord.** One more check each, and then the lightning."

endings:
  - name: The Spark goes free.
    text: It leaps home to the storm. Lightning will never strike these adventurers, or that village.
  - name: The Maestra takes a bow.
    text: Talked into something quieter and given an ovation, she fades. The organ is theirs.
  - name: The last chord sounds.
    text: They wake in a crater with Tilly. The village has no roofs, and the crater has more stairs.

notes:
  - name: Keeping it moving
    text: >
      Allow twenty minutes a place; most parties see four. With one adventurer, Nub comes along and
      tends them if they fall. Anyone unconscious wakes with 1 HP when the danger has passed.

handout:
  title: Opus One
  subtitle: For organ and captive lightning
  picture: art/handout.svg
  name: Do not open the cage
  text: >
    It knows its own tune and will come out for it. Three pipes, once each. **Never begin with the
    short one. Never end with it. The tall one will not go last.**
  signed: From the notebook of Maestra Volt
