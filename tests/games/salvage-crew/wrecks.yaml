issue:
  - {name: Soft suit, text: Patched at both knees., bonus: {armor: 1}, price: 200}
  - {name: Hard suit, text: Slow and safe., bonus: {armor: 3, Reflex: -1}, price: 1500}
  - {name: Plasma torch, damage: d12, stat: Muscle, boxes: {Fuel: 4}, price: 600}
  - {name: Patch kit, text: Seals a hole the size of a fist., boxes: {Patches: 5}, price: 40}
  - {name: Scout drone, text: Afraid of ducts., hp: 3, armor: 1, damage: d4, attack: arc, price: 900}

sidearms:
  - {name: Pry bar, range: 1-3, damage: d6, stat: Muscle}
  - {name: Rivet gun, range: 4-6, damage: 2d4, stat: Reflex, boxes: {Strips: 3}}
  - {name: Arc prod, range: 7, damage: d8, stat: Tech}
  - {name: Flare pistol, range: 8, damage: d10, stat: Reflex, boxes: {Flares: 2}}

salvage:
  - {name: Copper scrap, range: 01-40, repeat: yes, text: Always sells.}
  - {name: Sealed rations, range: 41-65, repeat: yes, boxes: {Meals: 3}}
  - {name: Charged cell, range: 66-85, repeat: yes, text: Powers one door or one bad idea.}
  - {name: Hatch shield, range: 86-95, repeat: yes, text: Still says PULL., bonus: {armor: 1}}
  - {name: Something odd, range: 96-00, goto: oddities}

oddities:
  - {name: Warm stone, text: It is always the heat of a hand.}
  - {name: Tomorrow's log, text: The last page is torn out.}
  - {name: Singing wire, text: It hums near open vacuum.}
  - {name: Glass seed, text: It was smaller yesterday.}
  - {name: Your own dog tags, text: You are wearing yours too.}

hail:
  - {name: They open fire, range: 2}
  - {name: They warn you off, range: 3-5}
  - {name: Static, range: 6-8}
  - {name: They want to trade, range: 9-11}
  - {name: They beg for a tow, range: 12}

hazards:
  - {name: Hull tick, hp: 4, damage: d4, text: Eats seals.}
  - {name: Claim jumper, hp: 9, armor: 1, damage: 2d4, text: Has the same paperwork as you.}
  - {name: Loader gone wrong, hp: 22, armor: 3, damage: d12, text: Stacks whatever it catches.}
