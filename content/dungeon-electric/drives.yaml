# yaml-language-server: $schema=../../schemas/tables.json
# Why an adventurer goes down there. To add one, add a line at the end:
#   - For a bet

- To pay off the family's debt
- To find a teacher who never came up
- On a dare, years ago
- To finish a map
- Because the surface has warrants
- To hear that song again
- For a cure
- To put something back
- To be rich by spring
- To prove a theory
- Because a dream said to
- To keep the others alive
