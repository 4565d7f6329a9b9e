# yaml-language-server: $schema=../../schemas/tables.json
# The three equipment tables. A row with "options" lets the player take one of them.
# To add trail gear, add a row at the end, lined up with the other rows:
#   - name: Spyglass
#     text: See trouble a mile off.
# To add a weapon, add a row under weapons: and say which weapon it is like. It gets that one's
# trait, ammo, damage and text, except where you give your own:
#   - name: Buffalo gun
#     like: Rifle
#     damage: d6+3
# "suits" says when a pregen takes an option. Otherwise it takes the weapon that it is better with.

weapons:
  - options:
      - {name: Sling, like: Shotgun, damage: d6, text: Easy to conceal.}
      - {name: Brass knuckles, damage: d6, stat: Toughness, text: Easy to conceal.}
  - options:
      - {name: Knife, damage: d6, stat: Toughness, text: Easy to conceal., suits: Toughness > Dexterity}
      - {name: Small pistol, like: Shotgun, damage: d6, text: Easy to conceal., tags: [ranged, handgun]}
  - options:
      - {name: Axe, damage: d6+1, stat: Toughness}
      - {name: Javelin, like: Shotgun, damage: d6+1}
  - options:
      - {name: Six-gun, like: Shotgun, damage: d6+1, text: Fast draw., tags: [ranged, handgun, revolver]}
      - {name: Bow, like: Shotgun, damage: d6+1, text: Silent., suits: no}
  - options:
      - {name: Longbow, like: Shotgun, damage: d6+2, text: "Silent, long range.", suits: no}
      - name: Shotgun # every ranged weapon gets its trait, tag and ammo from here
        damage: d6+2
        stat: Dexterity
        tags: ranged
        boxes: {Ammo: 3}
  - options:
      - {name: Rifle, like: Shotgun, damage: d6+2, text: Long range.}
      - {name: Twin six-guns, like: Shotgun, damage: d6+2, text: Fast draw., counts_as: Six-gun}

personal items:
  - options:
      - name: Marked French deck
      - name: Old scar
        text: +1 on all rolls against whoever gave it to you.
        then:
          - {write: Given by, from: "[[enemies]]"}
  - options:
      - {name: Friendly dog, hp: 6, text: A good nose. Understands you fairly well.}
      - {name: Raven, hp: 4, text: Flies and speaks nonsense. Understands you fairly well.}
  - options:
      - name: Grandfather's diaries
        text: Re-roll one [[Wisdom]] roll.
        boxes: {Once a day: 1}
      - name: Rattlesnake amulet
        text: Re-roll one [[Eeriness]] roll.
        boxes: {Once a day: 1}
  - options:
      - name: Blues harp
        text: Play your spells out to hearing range.
        suits: has('spell')
      - name: Compass
        text: You decide what it points to.
        then:
          - {write: Points to, from: "[[bearings]]"}
  - name: Magical object
    text: >
      A mundane thing that you own, or buy now, with a rolled spell in it and a rolled theme to be
      sensed on it. The GM has the last word on its effects.
    then:
      - {write: Object, from: "[[objects]]"}
      - {pick: spells, into: Its spell}
      - {pick: themes, into: Its theme}
    ruling: It is not a knack, and gives its owner no theme.
  - name: Elder's legacy
    text: Your weapon was handed down. Re-roll any roll that involves it.
    boxes: {Once a day: 1}
    improves: {what: weapons, label: Weapon}

trail gear:
  - options:
      - name: Bottle of firewine
        text: Drink for a [[short rest]], at any time.
        boxes: {Uses: 2}
      - name: Winter cloak
        text: In cold climates you always get a [[full rest]].
  - options:
      - name: First aid kit
        text: Heals 1d6 HP.[[+]]
        boxes: {Uses: 2}
        addition: How much it heals.
      - name: Oil lantern
      - name: Shovel
        damage: d6
        stat: Toughness
  - options:
      - name: Old pot of coffee
        text: Brew it when making camp, and everyone gets a [[full rest]].
      - name: 3 ammo
        text: For any weapon.
        suits: has('ranged')
        improves: {what: ranged, label: Added to, boxes: {Ammo: 3}}
  - options:
      - name: Vial of poison
        text: Does 2d6 damage.[[+]]
        boxes: {One use: 1}
        addition: Its damage.
      - {name: Mule, hp: 8, damage: d6, attack: hooves, text: Stubborn.}
  - options:
      - name: Antitoxins
        boxes: {Uses: 2}
      - name: Lockpicks
  - options:
      - {name: Horse, hp: 8, damage: d6, attack: hooves, text: Fast.}
      - name: Book on a specific subject
        text: +1 on related rolls.
        then:
          - {write: Subject, from: "[[subjects]]"}
