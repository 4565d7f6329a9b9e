# yaml-language-server: $schema=../../schemas/tables.json
# What goes wrong, and who does it. To add a foe, add a line at the end:
#   - {name: Mimic, hp: 8, text: Was the door.}

complications:
  - {name: Noise, text: Something heard that.}
  - {name: Loss, text: An item breaks or falls.}
  - {name: Delay, text: It takes far too long.}
  - {name: Harm, text: "Take [[numbers.harm]]."}
  - {name: Separation, text: You end up on the wrong side.}
  - {name: Debt, text: Someone will want a favor.}

traps:
  - {name: Live floor, text: The dust lies only on the safe tiles.}
  - {name: Lodestone, text: "A ceiling hung with swords, and one helmet, occupied."}
  - {name: Thunder door, text: Every crack in the room points at the handle.}
  - {name: Jealous lamp, text: It puts out all other lights and then leaves.}
  - {name: Moving stair, text: "The handrail is warm, and worn in only one direction."}
  - {name: Echo, text: It repeats what you say to someone else.}

foes:
  - {name: Giant rat, hp: 2, text: Never alone.}
  - {name: Goblin, hp: 4, text: Would rather trade.}
  - {name: Skeleton, hp: 6, text: Still following its last order.}
  - {name: Fallen knight, hp: 10, armor: 1, text: Insists on single combat.}
  - {name: Ogre, hp: 14, text: Throws whoever is nearest.}
  - {name: Storm drake, hp: 20, armor: 1, text: Goes for the one wearing metal.}
