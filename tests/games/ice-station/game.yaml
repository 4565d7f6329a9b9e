# A pool of dice, in which the sixes are counted.
title: Ice Station
kinds: {trade: Trade}
checks:
  - name: Effort
    dice: (stat + skill)d6 count 6s
    bands:
      - {name: Failure, range: 0, text: The cold gets in.}
      - {name: Success, range: 1, text: It holds.}
      - {name: Feat, range: 2+, text: "It holds, with time to spare."}
    naturals: {name: Frostbite, roll: any 1, text: "If you roll again, each 1 is a wound."}
    edges: {name: Your trade, kind: trade, bonus: 2}
creation: [{assign: [4, 3, 2]}, {choose: trades, as: trade}, {give: Ice axe}, {write: name, from: "[[names]]"}]
sheet: {ranked: trades}
