stats:
  - {name: Sinew, text: "gnawing, dragging, hanging on"}
  - {name: Scurry, text: "running, climbing, squeezing through"}
  - {name: Whisker, text: "smelling, hearing, keeping your head"}

upbringings:
  - name: Mill mouse
    weight: 3
    text: You know machines, and when to jump off them.
    then: {give: [Darning needle, Flour sack]}
  - name: Hedge warden
    weight: 2
    text: You can name any hunter by its shadow.
    then: {give: [Thorn pike, Walnut mail]}
  - name: Chapel mouse
    text: You have eaten a great many books.
    then: [{give: [Candle stub, Darning needle]}, {choose: charms}]
  - name: Beetle drover
    text: Things with six legs trust you.
    then: {give: [Grass sling, Stag beetle]}

charms:
  - {name: Hush, text: Nothing within a tail's length makes a sound., boxes: {Uses: 3}}
  - {name: Thistledown, text: You fall as slowly as you like., boxes: {Uses: 2}}
  - {name: Borrowed shadow, text: You cast the shadow of a stoat., boxes: {Uses: 1}}
  - {name: Ask the bones, text: A dead thing answers yes or no., boxes: {Uses: 1}}

first names: [Burr, Clove, Dock, Eft, Flax, Groat, Haw, Ivy, Kex, Ling, Mote, Nib, Oat, Pip, Quill, Rue, Sloe, Tare]
name heads: [Under, Over, Long, Soft, Bramble, Cinder]
name tails: [root, stile, tail, foot, bank, husk]
coats:
  - {name: "[[colors]] all over", weight: 2}
  - "[[colors]], with a white [[patches]]"
colors: [Dun, Soot, Russet, Barley, Ash, Peat]
patches: [ear, bib, paw]
omens: [The Owl, The Plough, The Sieve, The Empty Trap, The Long Rain, The Cat Asleep, The Two Moons]
