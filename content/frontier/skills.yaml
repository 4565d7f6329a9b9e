# yaml-language-server: $schema=../../schemas/tables.json
# The skills. To add one, add it at the end:
#   - name: Gambling
#     text: Odds, tells, and leaving the table alive.
#     favors: Wisdom
# "favors" is the trait that a pregen with the skill puts its free points in.

- name: Survival
  text: Hunting, tracking, knowing herbs and dangers, stealth in the wild, fire from spun sticks.
  favors: Wisdom
- name: Thievery
  text: Going unnoticed in an alley or a crowded tavern, picking locks and pockets, guild contacts.
  favors: Dexterity
- name: Medicine
  text: Sewing wounds, diagnosing illness, making poultices and poisons.
  favors: Wisdom
- name: Acrobatics
  text: Catlike agility, rope walking, climbing. It counts in combat when you try a risky trick.
  favors: Dexterity
- name: Awareness
  text: At least one highly trained sense. You get more detail from things and people, and are hard to surprise.
  favors: Wisdom
  then:
    - {write: Trained sense, from: "[[senses]]"}
- name: Resilience
  text: Resisting damage, exhaustion and any test of will. It counts when you roll to [[Endure.name]], too.
  favors: Toughness
  ruling: It applies to the [[Endure.name]] roll.
