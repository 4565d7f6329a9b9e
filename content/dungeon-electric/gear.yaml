# yaml-language-server: $schema=../../schemas/tables.json
# Weapons and items. To add an item, add a line at the end:
#   - {name: Mirror, text: For corners and gorgons.}
# "suits" keeps a pregen from carrying a weapon that it is worse with.

weapons:
  - options:
      - name: Sword
        text: Somebody's heirloom.
        <<: &melee
          skill: Melee
          damage: d6
          suits: has('Melee') or (not has('Archery') and Strength >= Dexterity)
      - name: Shortbow
        text: Quick and quiet.
        <<: &ranged
          skill: Archery
          damage: d6
          suits: has('Archery') or (not has('Melee') and Dexterity >= Strength)
  - options:
      - {name: Spear, text: Keeps things at a distance., <<: *melee}
      - {name: Crossbow, text: Can be left loaded., <<: *ranged}
  - options:
      - {name: War hammer, text: Also opens doors., <<: *melee}
      - {name: Sling, text: Never short of stones., <<: *ranged}
  - options:
      - {name: Hand axe, text: Also cuts rope., <<: *melee}
      - {name: Throwing knives, text: Easy to hide., <<: *ranged}

items:
  - {name: Leather armor, text: "Subtract [[Leather armor.bonus.armor]] from each hit.", bonus: {armor: 1}}
  - {name: Rope, text: "Fifty feet, with a hook."}
  - {name: Lantern, text: Has a shutter.}
  - {name: Crowbar, text: The other kind of key.}
  - {name: Lockpicks, text: Rolled in a sock.}
  - {name: Bandages, text: For tending the dying., boxes: {Uses: 3}}
  - {name: Flask of oil, text: "Slippery, and then on fire.", boxes: {Uses: 2}}
  - {name: Copper wire, text: Twenty feet. Lightning follows it.}
  - {name: Chalk, text: Writes on anything.}
  - {name: Wooden pole, text: Ten feet of caution.}
  - {name: Tin whistle, text: Plays three notes well.}
  - {name: Smoked sausage, text: Most monsters can be reasoned with., boxes: {Uses: 3}}
