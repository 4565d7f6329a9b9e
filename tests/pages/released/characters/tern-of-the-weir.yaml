# A character. Change anything, save, and print it with: saddlestitch sheet THIS-FILE
# A number prints as you type it; "auto" lets the game work it out.
# After "portrait:", name a picture that is in this file's folder, such as: portrait: me.jpg
# Under "items:", write lines like
#   - Rope                                           # with the game's rules for it, if it has any
#   - 2 ropes                                        # several
#   - {name: Harpoon, used: 1}                       # with one of its boxes ticked
#   - {name: Old Faithful, is: Harpoon}              # with a new name
#   - {name: Pan, damage: d6, text: Cast iron.}      # something of your own
# Under "conditions:", write lines like
#   - Turned ankle -1 Arm                            # lowers that number until you delete the line

format: 1
game: ferrymen
seed: '7'
number: 1

name: Tern of the Weir
portrait:
level: 1
stats:
  Arm: 1 + bonuses
  Eye: 0
  Nerve: 2
values:
  hp: 4 + auto
  armor: auto
  money: 10
  dread: 0
notes:
  Home water: Weir

conditions:

features:
  - name: Casting
    kind: expert
  - name: Poling
    kind: handy
  - name: Drowned Voice
    notes:
      Taught by: Charlock

items:
  - Harpoon
  - Otter
  - name: Bottled gift
    notes:
      Label: None
    parts:
      Inside:
        name: Drowned Voice
        notes:
          Taught by: Osk
  - Lantern

# Nothing below needs editing. It is printed only for an entry that has left the game.
remembered:
  Casting: {table: crafts, stat: Eye}
  Poling: {table: crafts, stat: Arm}
  Drowned Voice: {table: gifts, kind: gift, text: The dead answer one question., stat: Nerve}
  Harpoon: {table: weapons, stat: Arm, skill: Casting, damage: 2d6 keep highest 1, boxes: {Barbs: 2}}
  Otter: {table: cargo, text: Steals fish., damage: d6, attack: bite, hp: 3, armor: 1}
  Bottled gift: {table: cargo}
  Lantern: {table: tools, text: Burns 3 nights., boxes: {Oil: 3}}
