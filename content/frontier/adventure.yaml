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
  It has not rained in Mercy Wells for ninety days. The whole town is standing in the street at
  noon, looking up at an empty belfry. "That bell calls the rain," says the preacher, "and Ione Crake
  stole it. We have water until tomorrow." She is holding out a poster when somebody screams. The
  town's last water wagon is rolling down the hill toward you, with no driver and a small boy on the
  seat. What do you do?

text: |
  **The truth.** A living storm is bound to the bell, and ringing it hurts the storm until it rains.
  Banker Voss hired Crake to steal it, so that he could buy the town cheap. She has hung it in the
  Drowned Mine, where the storm, shut in and frantic, is filling the shafts. Her brother is trapped
  down there. If the bell hangs there at midnight, the hill bursts.

places:
  - name: Mercy Wells
    text: >
      Stop the wagon (Toughness, or leap aboard with **Acrobatics**); a miss spills the water, never the
      boy. Mother Oda lends horses and knows two trails. Voss offers [[a common bandit.price]] to ride
      away. **Charm**, or **Thievery** at his desk, turns up his contract with Crake.
  - name: Gallows Bridge
    text: >
      The quick way: ropes over a gorge, with bandits on the far side and one sawing at a cable. Shoot
      it out (**Combat Training**), cross under a **Mystic Ward**, or get behind them by **Shapeshift**. A fall
      ends on a ledge, for 1d6. Any prisoner says the boss has stopped sleeping.
  - name: The Salt Pan
    text: >
      The hot way: roll Toughness (**Resilience**) or take a debility. Under a wrecked wagon lies Crake's
      driver, Pim, with a broken leg. For water, **Medicine** or **Resurgence**, he tells of the trapped
      brother and hands over the bell's clapper. **Survival** finds wheel ruts straight to the mine.
  - name: Widow's Tooth
    text: >
      Crake's camp, under a rock spire, with a tripwire (**Awareness**) and a pot of coffee: a full rest
      for guests. She talks before she shoots. She has rope and a stick of dynamite, and will give up
      the bell to anyone who goes down the mine with her. Her gang won't.
  - name: The Drowned Mine
    text: >
      It is raining upward out of the shaft. It takes a roll to get down, a roll to free Wick from the
      fallen beam (**Conjuration** can lift it), and a roll to reach the bell through the Storm. Wick, or
      **Divination** anywhere, knows its weakness: it goes quiet when the bell is muffled or sung to.

people:
  - name: Mother Oda
    text: The preacher. Blunt, hoarse, and gives her water ration away.
    details:
      Wants: The bell back. She has always wondered why the thunder sounds like crying.
  - name: Lyman Voss
    text: The banker. The only clean shirt in town.
    details:
      Wants: Every deed in Mercy Wells, and no witnesses.
  - name: Ione Crake
    text: The outlaw. Speaks softly and keeps her word exactly.
    details:
      Wants: Her brother Wick out alive, and then a word with Voss.

foes:
  - name: Bandits
    hp: 3
    damage: d6
    text: One for each rider. They run when half are down.
  - name: Crake
    hp: 8
    armor: 1
    damage: d6+1
    text: Shoots at hats first.
  - name: The Storm
    hp: 12
    damage: 2d6
    text: A bull of black cloud. It soaks and shoves first, and strikes only those who attack it.

countdown: Tick a box each time the riders set out for a new place or rest, and at 90 minutes of play.
ticks:
  - "**Afternoon.** Thunder, from under the ground."
  - "**Sundown.** Dust behind them: Voss is following, with two bandits."
  - "**Dark.** One cloud turns over the mine. Crake sets out for it."
  - "**Eleven.** Voss reaches the mine and lights a fuse at the mouth."
  - "**Midnight.** The hill bursts. One last roll each, to save one thing."

endings:
  - name: The bell goes home.
    text: It rains, and the town cheers. The riders know what the thunder is saying.
  - name: The bell is broken.
    text: The freed Storm rains for three days in thanks. After that it comes when asked nicely.
  - name: The hill bursts.
    text: There is a lake now, and a homeless town on its shore. Voss says he owns the water.

notes:
  - name: Keeping it moving
    text: >
      Allow twenty minutes a place; most parties see four. With one rider, Pim or the boy's aunt comes
      along to hold ropes. A rider who goes down wakes at Widow's Tooth with 1d6 HP. Whatever the ending,
      ask: who collects on Crake, and what about Voss?

handout:
  title: Wanted
  subtitle: Alive, if convenient
  picture: art/wanted.svg
  name: Ione Crake
  text: >
    For the theft of **one church bell**, bronze, four hundred pounds. Rides with her brother Wick
    and several persons of no account. Soft-spoken. Does not miss.
  reward: 500
  signed: Apply to L. Voss, Bank of Mercy Wells
