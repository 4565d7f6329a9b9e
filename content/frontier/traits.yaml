# yaml-language-server: $schema=../../schemas/tables.json
# The traits, in the order of their table. To add one, put it above "Your choice":
#   - name: Luck
#     text: cards, coin flips, stray bullets

- name: Toughness
  text: brawling, enduring physical harm, feats of strength
- name: Dexterity
  text: shooting, reflexes, precision
- name: Eeriness
  text: force of will, raw charm, casting spells
- name: Wisdom
  text: general knowledge, insight, intuition
- name: Your choice
  wild: yes
  weight: 2
