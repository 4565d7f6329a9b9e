# yaml-language-server: $schema=../../schemas/tables.json
# Weapons and items. To add an item, add a line at the end:
#   - {name: Mirror, text: For corners and gorgons.}
# To add a weapon, add a line under weapons: and say which weapon it is like:
#   - {name: Flail, like: Sword, text: Mind your ears.}

weapons:
  - options:
      - {name: Sword, text: Somebody's heirloom., skill: Melee, damage: d6}
      - {name: Shortbow, like: Sword, text: Quick and quiet., skill: Archery}
  - options:
      - {name: Spear, like: Sword, text: Keeps things at a distance.}
      - {name: Crossbow, like: Shortbow, text: Can be left loaded.}
  - options:
      - {name: War hammer, like: Sword, text: Also opens doors.}
      - {name: Sling, like: Shortbow, text: Never short of stones.}
  - options:
      - {name: Hand axe, like: Sword, text: Also cuts rope.}
      - {name: Throwing knives, like: Shortbow, text: Easy to hide.}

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
