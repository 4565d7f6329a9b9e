# yaml-language-server: $schema=../../schemas/adventure.json
# The adventure in `make pack`. Others go in the adventures folder. To add a place, add an entry under places:
#   - name: The Line Shack
#     read_aloud: Smoke comes from the chimney, and goes back in.
#     foes: [Bandit]
#     text: |
#       - A **key** hangs on a nail (Dexterity).
# "foes" prints their numbers beside the place. The players' map is art/map.svg without its group called "key".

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
  brother Wick and is filling the shafts. If the bell hangs there at midnight, the hill bursts.

  **A lone rider** gets the boy's aunt, Ruth (6 HP), whose skillet stops the first hit in each fight.
  Foes come at them one at a time. The odds of each fight leave her out.

  **Knacks** in *italics* suit the moment, but anyone may try what needs no spell. *[[Divination]]*, or a good
  question to Pim, Crake or Wick, gives one piece of the truth, or the Storm's weakness.

places:
  - name: Mercy Wells
    read_aloud: One street, six dry wells, and a freshly painted bank.
    text: |
      - Stop the **wagon** ([[Toughness]]) or leap aboard ([[Dexterity]], *[[Acrobatics]]*). Nobody is hurt: a roll of [[At a cost.range]] spills half the water, and a miss is an hour's bailing (tick).
      - **Oda** hands over the **poster** and the **map**, and lends horses, rope and canteens. Two trails lead to Crake: the bridge (2) is quick and guarded, the salt (3) slow and empty.
      - **Voss** offers [[a common bandit.price]] a rider to see that the bell stays lost, payable at the old mine. *[[Charm]]*, or *[[Thievery]]* at his desk, turns up a copy of his **letter**.
  - name: Gallows Bridge
    read_aloud: Ropes, planks, a long drop, and the sound of sawing.
    foes: [Bandit]
    text: |
      - The far side is held by one **bandit** for each rider. They run once they are losing. [[odds: 1 Bandit each]]
      - Shoot it out (*[[Combat Training]]*), cross under a *[[Mystic Ward]]*, *[[Shapeshift]]* past, or talk.
      - On the second miss the **cable** parts, the bandits leave, and it is a long climb (tick).
      - **Dutch** has the saw. Caught, or given a dollar, he says that the boss has not slept since Wick went down the mine.
  - name: The Salt Pan
    read_aloud: Far out on the white, a wrecked wagon is singing hymns.
    text: |
      - **Slow going** (tick again). Each rider rolls [[Toughness]] (*[[Resilience]]*): a roll of [[At a cost.range]] empties a canteen, and a miss is a debility.
      - **Pim**, Crake's driver, lies under the wagon with a broken leg. For water, *[[Medicine]]* or *[[Resurgence]]*, he tells of Voss and Wick, and how the thunder hushed when he sang.
      - His **tracks** lead to the camp (4). *[[Survival]]* finds old **ruts**, straight to the mine (5).
  - name: Widow's Tooth
    read_aloud: Three tents under a spike of rock. You smell very good coffee.
    foes: [Crake, Bandit]
    text: |
      - A **tripwire** is hung with cans ([[Wisdom]], *[[Awareness]]*). If they ring, the talk is at gunpoint.
      - **Crake**, with a bandit, talks before she shoots, and is meant to be talked to. Her **coffee** is a [[full rest]], with no tick. [[odds: Bandit, Crake]]
      - She will **trade** the bell for Wick; her gang won't go down. Beaten, she begs the same. Agree, and she comes along and does one job in the mine, with no roll.
      - In her **tent** are a stick of **dynamite** and Voss's **letter**. The mine (5) is in plain sight.
  - name: The Drowned Mine
    read_aloud: It is raining upward out of the shaft. Far below, a bell hums and a man is shouting.
    foes: [The Storm, Voss, Bandit]
    text: |
      - **Four jobs**, one roll each. A roll of [[At a cost.range]] costs gear or [[numbers.hazard]] HP, player's choice. A miss gets it done, late (tick).
        - Climb down the **shaft** ([[Dexterity]]).
        - Lift a beam off **Wick** ([[Toughness]], *[[Conjuration]]*).
        - Get past **the Storm** ([[Eeriness]]).
        - Winch the **bell** ([[Wisdom]]) or crack it ([[Toughness]]).
      - The bell reads "Strike me and it weeps. Break me and it goes." Once it is up or broken, the countdown stops.
      - **Voss** waits on top with a lit **fuse** and a hired bandit. He pays nobody. One roll puts out the fuse; a miss is [[numbers.hazard]] to whoever tried. [[odds: Bandit]]
      - **Crake** rides up now, if she has not been met.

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
  - name: Voss
    hp: 4
    damage: d6
    text: Surrenders when alone.
  - name: Crake
    like: Leader
    text: Her first hit takes only a hat.
  - name: The Storm
    like: Horror
    text: A bull of black cloud, to be outwitted and not fought. Strikes only those who attack it, and at 0 HP sulks in the bell.
    details:
      Weakness: Sing, or muffle the bell, and it lets you by.

countdown: Tick a box on setting out for each new place, for each rest, and wherever the text says (tick).
ticks:
  - "**Afternoon.** Thunder, from underground."
  - "**Suppertime.** Dust behind: Voss follows."
  - "**Sundown.** Every well in town groans."
  - "**Dark.** One cloud turns over the mine."
  - "**Eleven.** The ground sweats. Say so: one box left."
  - "**Midnight.** One last roll for each rider, to save one thing. Then the hill bursts."

endings:
  - name: The bell goes home.
    text: It rains, and the town cheers. Nobody there asks what the thunder is saying.
  - name: The bell is broken.
    text: The freed Storm rains for three days. After that it comes when asked nicely.
  - name: The hill bursts.
    text: There is a lake now, and a homeless town on its shore. Voss says he owns the water.

notes:
  - name: Keeping it moving
    text: |
      - Allow **twenty minutes** a place. At eighty minutes, cut to the mine, which takes forty.
      - A rider who **goes down** comes to after the scene, with a [[short rest]] and no tick. If no rider is left standing (tick), Crake is there on waking, asking for help.
      - **Afterward**, ask who collects on her, and what about Voss.

handouts:
  - kind: poster
    title: Wanted
    subtitle: Alive, if convenient
    picture: art/wanted.svg
    name: Ione Crake
    text: >
      For the theft of **one church bell**, bronze, four hundred pounds. Rides with her brother Wick
      and several persons of no account. Do not let her explain.
    reward: 500
    signed: Apply to L. Voss, Bank of Mercy Wells
  - kind: map
    title: The Country Around Mercy Wells
    text: The bridge is quick. The salt is quiet. The road to the mine blew away years ago. Bring back the horses.
    signed: Mother Oda
  - kind: letter
    title: To Miss I. Crake
    subtitle: Bank of Mercy Wells, the 3rd of August
    text: |
      Madam,

      Further to our talk. You will remove the article from the belfry on Sunday night, and hang it in the
      old mine, well down, where it cannot be heard. It may complain. Pay no attention.

      On no account ring it, and **do not crack it**. What is inside would get out, and rain on people for free.

      I expect land here to be very reasonable by the end of the month. You will then have your $200, and
      everything else that is coming to you. Kindly keep your whole party in one place, so that I can find you.

      Burn this.
    signed: Your friend, L. Voss
