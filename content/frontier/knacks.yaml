# yaml-language-server: $schema=../../schemas/tables.json
# The knack table. Skills are in skills.yaml, and spells in spells.yaml.
# To add a knack, add two lines at the end, lined up with the other dashes:
#   - name: Gunslinger
#     text: You always shoot first.

knacks:
  - name: Combat Training
    weight: 2
    kind: combat
    repeat: yes
    text: >
      Add [[Combat Training.bonus.hp_bonus]] whenever you roll HP, at the start and at every rest.
      Deal +[[Combat Training.improves.damage]] damage with one favored kind of weapon.
      A printed sheet has both counted in. You may take it again, even for the same weapon.
    bonus: {hp_bonus: 2}
    improves: {what: weapons, label: Favored weapon, damage: 1}
    ruling: Both bonuses stack with every pick. "[[Twin six-guns.name]]" counts as "[[Six-gun.name]]".
  - name: A Skill
    weight: 2
    goto: skills
  - name: A Spell
    weight: 2
    goto: spells
