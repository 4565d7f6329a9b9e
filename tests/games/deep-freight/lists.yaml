stats: [Hull, Wits, Aim]
kit: [{name: Rivet gun, stat: Aim, damage: 2d10}]
names: [Abara, Bose, Chen, Diaz, Egan, Fofana]
