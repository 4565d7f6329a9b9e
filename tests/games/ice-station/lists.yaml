stats: [Grit, Hands, Nerve]
trades: [{name: Diving, stat: Grit}, {name: Engines, stat: Hands}, {name: Radio, stat: Nerve}]
kit: [{name: Ice axe, skill: Diving, damage: 2}]
names: [Aune, Berit, Cato, Dag, Eir, Finn]
