stats: [Climb, Charm, Scrap]
tools: [{name: Hatpin, stat: Scrap, damage: 1}, {name: Roof slate, stat: Climb, damage: 2}]
names: [Soot, Wick, Thimble, Marl, Pike, Oda]
