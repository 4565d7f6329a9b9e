# yaml-language-server: $schema=../../schemas/tables.json
# What a rider looks like. To add one, add a line at the end:
#   - A hat too good for them
# A portrait shows a Look if a drawing in art/faces names it, as this one would:
#   art/faces/13 hat, 3 in 5/fine hat, for a hat too good for them.svg
# If you reword a line below, rename its drawings to match.

- A fine hat with a bullet hole
- A cavalry coat, insignia cut off
- Smoked glasses, day and night
- Gray braids and a gold tooth
- Dressed for a funeral
- Sunburnt, freckled and grinning
- A poncho of many patches
- City shoes, ruined
- Tall as a door and as talkative
- Ink on every finger
- One blue eye, one brown
- A buffalo coat, two sizes large
- Always eating an apple
- Spurs that make no sound
- A preacher's collar, upside down
- Small, neat and watchful
- A red scarf, never removed
- Looks freshly struck by lightning
