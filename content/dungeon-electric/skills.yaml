# yaml-language-server: $schema=../../schemas/tables.json
# The skills, each with its usual stat. To add one, add it at the end:
#   - {name: Sailing, stat: Wisdom, text: "Knots, tides and shouting."}

- {name: Athletics, stat: Strength, text: "Climb, swim, leap, and force things open."}
- {name: Stealth, stat: Dexterity, text: "Go unseen and unheard."}
- {name: Thievery, stat: Dexterity, text: "Locks, pockets and traps."}
- {name: Survival, stat: Wisdom, text: "Track, forage, and find the way back."}
- {name: Medicine, stat: Wisdom, text: "Tend the wounded and name the poison."}
- {name: Lore, stat: Intelligence, text: "Old scripts, old gods, old mistakes."}
- {name: Persuasion, stat: Charisma, text: "Bargain, plead and inspire."}
- {name: Deception, stat: Charisma, text: "Lie, bluff and wear a disguise."}
- {name: Perception, stat: Wisdom, text: "Notice it before it notices you."}
- {name: Craft, stat: Intelligence, text: "Make, mend and take apart."}
- {name: Melee, stat: Strength, text: "Fight hand to hand."}
- {name: Archery, stat: Dexterity, text: "Hit things from far away."}
