stats: [Drive, Brawl, Tinker]
kit: [{name: Tyre iron, stat: Brawl, damage: Brawl + d4}, {name: Nitro, bonus: {Drive: 1}}]
names: [Axle, Bree, Clutch, Dot, Ember, Flint]
