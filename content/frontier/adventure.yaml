# yaml-language-server: $schema=../../schemas/adventure.json
# The adventure in `make pack`. To add a person, add an entry under people:
#   - name: Doc Merriam
#     text: Drunk, and usually right.
#     details: {Wants: One patient who pays.}

name: The Bell of Mercy Wells
addition: yes
pitch: Two hours, for one to four new riders.
map: art/map.svg

opening: |
  It has not rained in Mercy Wells for ninety days. The whole town is standing in the street at noon,
  looking up at an empty belfry. "That bell calls the rain once a year," says the preacher, "and today is
  the day, and Ione Crake stole it. We have water until tomorrow." She is holding out a poster when
  somebody screams. The town's last water wagon is rolling down the hill toward you, with no driver and a
  small boy on the seat. What do you do?

text: |
  **The truth.** A living storm is bound to the bell, and ringing it hurts the storm until it rains.
  Banker Voss hired Crake to steal it, so that he could buy the town cheap. Now he would like her dead.
  Two nights ago she hung it in the Drowned Mine, where the storm, shut in and frantic, has trapped her
  brother and is filling the shafts. If the bell hangs there at midnight, the hill bursts.

  **Divination**, anywhere, shows one of these facts, or the Storm's weakness. So does any good question
  put to Pim, Crake or Wick.

places:
  - name: Mercy Wells
    text: >
      Stop the wagon (Toughness) or leap aboard (**Acrobatics**). Nobody gets hurt: a 7–9 spills half the
      water, and a miss means an hour's bailing (tick). Hand out the poster. Oda lends horses, rope and
      canteens, and knows two trails to Crake's camp: the bridge is quick and guarded, the salt slow and
      empty. Voss offers [[a common bandit.price]] each to see that the bell stays lost. Takers are to
      meet him at the old mine. **Charm**, or **Thievery** at his desk, turns up his contract with Crake.
  - name: Gallows Bridge
    text: >
      Ropes over a gorge. Crake's bandits hold the far side, one for each rider, and the one called Dutch
      is sawing at a cable. Shoot it out (**Combat Training**), cross under a **Mystic Ward**, get by in a
      **Shapeshift**, or talk. The bandits run when half are down. On the riders' second miss the cable
      parts, the bandits leave, and it is a long climb (tick). Dutch, caught or given a dollar, says the
      boss has not slept since Wick went down the mine.
  - name: The Salt Pan
    text: >
      Slow going (tick again). All roll Toughness (**Resilience**): a 7–9 empties a canteen, and a miss is a
      debility. Under a wrecked wagon lies Crake's driver, Pim, with a broken leg. For water, **Medicine**
      or **Resurgence**, he tells of Voss and Wick, and how the thunder hushed when he sang. His tracks lead
      to the camp. **Survival** finds the old ruts, straight to the mine.
  - name: Widow's Tooth
    text: >
      Crake and two bandits, behind a tripwire hung with cans (**Awareness**). She talks before she
      shoots, at gunpoint if the cans rang, and her coffee is a full rest, with no tick. She will trade
      the bell for Wick; her gang won't go down. Agree, and she comes along and does one job in the mine,
      with no roll. Beaten, she begs the same. However it goes, the mine is in plain sight, and in her
      tent are a stick of dynamite and her copy of the contract.
  - name: The Drowned Mine
    text: >
      It is raining upward out of the shaft. There are four jobs, and one rider rolls for each: climb down
      (Dexterity), lift the beam off Wick (Toughness or **Conjuration**), get past the Storm (Eeriness),
      and winch up the bell (Wisdom) or crack it (Toughness). A 7–9 costs gear or 1d6 HP, player's choice.
      A miss gets it done, late (tick). The bell reads *Strike me and it weeps. Break me and it goes.*
      Once it is up or broken, the countdown stops. At the top waits Voss, with a lit fuse and a hired
      bandit for every two riders. He pays nobody. One roll puts out the fuse; a miss is 1d6 to whoever
      tried. Crake, if they never met her, rides up now.

people:
  - name: Mother Oda
    text: The preacher. Blunt and hoarse.
    details:
      Wants: The bell back, though its thunder has always sounded to her like crying.
  - name: Lyman Voss
    text: The banker. The only clean shirt in town.
    details:
      Wants: Every deed, and no witnesses. Arresting him won't hold. He owns the jail.
  - name: Ione Crake
    text: The outlaw. Keeps her word exactly.
    details:
      Wants: Her brother Wick out alive, and then a quiet word with Voss.

foes:
  - Bandit
  - name: Voss
    hp: 4
    damage: d6
    text: Surrenders when alone.
  - name: Crake
    hp: 8
    armor: 1
    damage: d6+1
    text: Her first hit takes only a hat.
  - name: The Storm
    hp: 12
    damage: 2d6
    text: >
      A bull of black cloud. Strikes only those who attack it, and at 0 HP sulks in the bell.
      Its weakness: sing, or muffle the bell, and it lets you by.

countdown: Tick a box on setting out for each new place, for each rest, and wherever the text says (tick).
ticks:
  - "**Afternoon.** Thunder, from underground."
  - "**Suppertime.** Dust behind: Voss follows."
  - "**Sundown.** Every well in town groans."
  - "**Dark.** One cloud turns over the mine."
  - "**Eleven.** The ground sweats. Say so: one box left."
  - "**Midnight.** One last roll each, to save one thing. Then the hill bursts."

endings:
  - name: The bell goes home.
    text: It rains, and the town cheers. Only the riders know what the thunder is saying.
  - name: The bell is broken.
    text: The freed Storm rains for three days. After that it comes when asked nicely.
  - name: The hill bursts.
    text: There is a lake now, and a homeless town on its shore. Voss says he owns the water.

notes:
  - name: Keeping it moving
    text: >
      Allow twenty minutes a place and forty for the mine; at eighty minutes, cut to the mine. A bold word
      is a knack's moment, but anyone may try what needs no spell. A lone rider gets the boy's aunt, Ruth,
      whose skillet stops the first hit in each fight. A rider who goes down comes to after the scene,
      with a short rest and no tick. If all go down (tick), they wake to Crake, asking for help.
      Afterward, ask who collects on her, and what about Voss.

handout:
  title: Wanted
  subtitle: Alive, if convenient
  picture: art/wanted.svg
  name: Ione Crake
  text: >
    For the theft of **one church bell**, bronze, four hundred pounds. Rides with her brother Wick
    and several persons of no account. Do not let her explain.
  reward: 500
  signed: Apply to L. Voss, Bank of Mercy Wells
