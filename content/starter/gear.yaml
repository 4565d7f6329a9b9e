# yaml-language-server: $schema=../../schemas/tables.json
# A file may hold several tables, each under its name. To add gear, add a line at the end:
#   - name: Mirror

arms:
  - {name: Spear, damage: d6+1, stat: Brawn}
  - {name: Bow, damage: d6, stat: Speed, boxes: {Arrows: 6}}
  - {name: Staff, damage: d6, stat: Brawn}
  - {name: Shield, text: Armor comes off each hit., bonus: {armor: 1}}

gear:
  - {name: Lantern, text: Lights a room., boxes: {Oil: 3}}
  - {name: Rope, text: Fifty feet.}
  - {name: Bandages, text: Heal d6 Hit Points., boxes: {Uses: 2}}
  - {name: Goat, text: Eats anything., hp: 4}
  - Crowbar
  - Chalk
