# Fate dice.
title: Tea and Rumour
checks:
  - name: Remark
    dice: 4dF
    bands:
      - {name: Snubbed, range: -1 or less, text: The room turns away.}
      - {name: Heard, range: 0-1, text: They want something first.}
      - {name: Admired, range: +2 or more, text: You have your way.}
creation: [{assign: [2, 1, 0]}, {give: Cutting remark}, {write: name, from: "[[names]]"}]
