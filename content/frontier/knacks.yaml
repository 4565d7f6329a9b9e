# yaml-language-server: $schema=../../schemas/tables.json
# The knack table, and then the skills. Spells are in spells.yaml.
# To add a skill, add two lines at the end, lined up with the others:
#   - name: Gambling
#     text: Odds, tells, and leaving the table alive.

knacks:
  - name: Combat Training
    weight: 2
    kind: combat
    repeat: yes
    text: >
      Add [[Combat Training.bonus.hp_bonus]] whenever you roll HP, at the start and at every rest.
      Deal +[[Combat Training.improves.damage]] damage with one favored kind of weapon.
      You may take it again, even for the same weapon.
    bonus: {hp_bonus: 2}
    improves: {what: weapons, label: Favored weapon, damage: 1}
    ruling: Both bonuses stack with every pick. Twin six-guns count as six-guns.
  - name: A Skill
    weight: 2
    goto: skills
  - name: A Spell
    weight: 2
    goto: spells

skills:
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
    text: Resisting damage, exhaustion and any test of will. It counts on the endure roll too.
    favors: Toughness
    ruling: It applies to the endure roll.
