# yaml-language-server: $schema=../../schemas/tables.json
# Three tables: costs, troubles and foes. To add a foe, add a line at the end:
#   - {name: Cougar, hp: 6, damage: d6+1, text: Waits above the trail.}

costs:
  - {name: A fitting debility, text: "A turned ankle, a ringing ear."}
  - {name: A new danger, text: The shot wakes something.}
  - {name: Exposure to danger, text: "Yours, or someone else's."}
  - {name: A hard choice, text: The strongbox or the child.}
  - {name: Lost equipment, text: "Dropped, broken, or 1 ammo."}
  - {name: Damage, text: "[[numbers.hazard]] for a common hazard, [[numbers.grave danger]] if the threat was overtly dangerous."}
  - {name: A pending threat comes true, text: The fuse runs out.}

troubles:
  - {name: The stage came in empty., text: The horses are calm. The mail has been answered.}
  - {name: Someone is selling the night., text: "By the jar, and each one is a little shorter."}
  - {name: A hanged man wants a retrial., text: He has new evidence and a good lawyer.}
  - {name: The pass has snowed shut., text: "In July, with bounty killers on this side of it."}
  - {name: The mine struck a door., text: The company wants it open by Friday.}
  - {name: The road grew a mile., text: There is a town at the new end. It has always been there.}

foes:
  - {name: Bandit, hp: 3, damage: d6, text: Brave in a crowd.}
  - {name: Leader, hp: 8, armor: 1, damage: d6+1, text: "Has a plan, and a way out."}
  - {name: Horror, hp: 12, damage: 2d6, text: Has one weakness.}
