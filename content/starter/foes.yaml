# yaml-language-server: $schema=../../schemas/tables.json
# Foes. To add one, add a line at the end:
#   - {name: Ghost, hp: 5, damage: d4, text: Wants to be asked its name.}

- {name: Wolf, hp: 4, damage: d6, text: Hunts in threes.}
- {name: Robber, hp: 6, damage: d6, text: Wants your coins and no trouble.}
- {name: Troll, hp: 12, armor: 1, damage: 2d6, text: Fears daylight.}
