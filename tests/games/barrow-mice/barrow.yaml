kit:
  - {name: Darning needle, damage: d6, price: 10}
  - {name: Thorn pike, damage: d10, slots: 2, text: Needs both paws., price: 25}
  - {name: Grass sling, damage: d4, boxes: {Pips: 6}, price: 4}
  - {name: Walnut mail, bonus: {armor: 1}, slots: 2, price: 60}
  - {name: Flour sack, slots: 2, text: Makes a cloud or a soft landing., price: 3}
  - {name: Candle stub, boxes: {Hours: 4}, price: 2}
  - {name: Stag beetle, hp: 5, armor: 2, damage: d6, attack: pincers, text: Will not go backwards., price: 80}

finds:
  - {name: Ball of thread, range: 11-26, text: Forty tails long.}
  - {name: Cheese rind, range: 31-43, boxes: {Meals: 3}}
  - {name: Lucky whisker, range: 44-52, slots: 0, text: Not one of yours.}
  - range: 53-56
    options:
      - {name: Fish hook, damage: d4, text: Also a grapnel.}
      - {name: Thimble, bonus: {armor: 1}, text: Worn as a helm.}
  - {name: Something from the barrow, range: 61-66, goto: grave goods}

grave goods:
  - {name: Amber bead, weight: 3, text: There is a gnat inside., price: 40}
  - {name: Bronze ring, weight: 2, slots: 2, text: Worn across the shoulders., price: 120}
  - {name: A whisper in the dark, goto: charms}

weather: [Floodwater, Hard frost, Drizzle, Grey and still, A warm wind, Thick fog, Bright moon]

beasts:
  - {name: Grave shrew, hp: 3, damage: d6, text: Must eat within the hour.}
  - {name: Adder, hp: 8, armor: 1, damage: d8, text: Slow until it is warm.}
  - {name: The owl, hp: 15, armor: 1, damage: d12, text: You will not hear her.}
