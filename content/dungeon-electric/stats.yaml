# yaml-language-server: $schema=../../schemas/tables.json
# The stats, in the order they are rolled. To add one, add it at the end:
#   - name: Luck
#     text: whatever is left

- {name: Charisma, text: "presence, charm, nerve"}
- {name: Constitution, text: "health, stamina, grit"}
- {name: Dexterity, text: "speed, balance, aim"}
- {name: Intelligence, text: "learning, logic, memory"}
- {name: Strength, text: "lifting, climbing, hitting"}
- {name: Wisdom, text: "senses, instinct, care"}
