# yaml-language-server: $schema=../../schemas/tables.json
# What ties two riders. Each follows "The rider on your left". To add one, add a line at the end:
#   - still has your other boot.

- once cut you down from a tree.
- owes you eleven dollars.
- knows your real name.
- is your cousin, allegedly.
- taught you to read.
- left you for dead, and is sorry.
- turns up in your dreams.
- shared a jail cell with you.
- is the only one who believes you.
- was promised your protection.
- beat you at cards, fairly.
- carried you through a blizzard.
- saw what you saw that night.
- was once hired to find you.
- has the other half of your map.
- makes you laugh at bad moments.
- loved the same person you did.
- is your good-luck charm.
