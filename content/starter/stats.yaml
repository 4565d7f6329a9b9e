# yaml-language-server: $schema=../../schemas/tables.json
# The stats. To add one, add it here, and one more number to "assign" in game.yaml:
#   - name: Charm
#     text: talking, bluffing

- name: Brawn
  text: lifting, fighting, holding on
- name: Speed
  text: running, sneaking, aiming
- name: Wits
  text: noticing, knowing, persuading
