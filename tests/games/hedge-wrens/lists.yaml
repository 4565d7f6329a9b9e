stats: [Beak, Wing, Song]
arms:
  - {name: Thorn, damage: d6/d8, stat: Beak, tags: claws}
  - {name: Hatpin lance, damage: d10, stat: Beak, slots: 2, tags: claws, text: Needs both claws.}
  - {name: Grass sling, damage: d4 or d6 stinging, stat: Wing, tags: claws, boxes: {Pips: 6}}
finds:
  - {name: Acorn helm, bonus: {armor: 1}, tags: body}
  - {name: Moss cloak, tags: body, text: Hides you in a hedge.}
  - {name: Spider silk, text: "Forty wingspans of it, wound on a twig, and sticky at one end only.", brief: Forty spans.}
  - {name: Dried grubs}
  - {name: Snail shell, slots: 2, text: Holds water., boxes: {}}
  - {name: Glow-worm}
songs:
  - {name: Dawn chorus, text: Every bird in the hedge wakes and comes to see what the matter is.}
  - {name: Scolding, text: A hunter that hears it must look at you and at nothing else., boxes: {Each day: 1}}
foes:
  - {name: Weasel, hp: 8, damage: d6/d10, text: It rolls the greater die in a tunnel.}
names: [Tuck, Sedge, Pipit, Bramble, Nettle, Jenny]
