title: Tiny
checks:
  name: T
  dice: (1d2+2d6) keep lowest 2
  bands: [{name: A, range: 41 or less}, {name: B, range: 42+}]
  naturals: []