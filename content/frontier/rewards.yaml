# yaml-language-server: $schema=../../schemas/tables.json
# What outlaws are worth. To add one, add a line at the end:
#   - {name: a horse thief, price: 50}

- {name: a common bandit, price: 100}
- {name: a bandit leader, price: 500}
- {name: a local hero, price: 1000}
