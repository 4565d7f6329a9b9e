# yaml-language-server: $schema=../../schemas/tables.json
# A file that is one list is a table with the file's name. To add a calling, add it at the end:
#   - name: Cook
#     text: You can make a meal of anything.

- name: Guard
  text: Once a fight, take a blow that was meant for a friend.
  favors: Brawn # a pregen puts its best number here
  then:
    - give: [Spear, Shield]
- name: Poacher
  text: You leave no tracks unless you want to.
  favors: Speed
  then:
    - give: Bow
- name: Scholar
  text: Ask the GM one question about anything old, and get a true answer.
  favors: Wits
  boxes: {Once a day: 1}
  then:
    - give: Staff
