# yaml-language-server: $schema=../../schemas/book.json
# The rulebook, in Markdown. To add a chapter, add it at the end:
#   - name: Magic
#     text: There isn't any. Yet.
# [[table: gear]] on a line of its own prints a table; [[gear]] points to its page.
# A table that you do not place here is printed at the back.

- name: How to Play
  text: |
    One of you is the game master, or GM, who describes the world. Everyone else plays one
    character and says what that character does.

    [[check: Taking a chance]]

    [[odds: Taking a chance]]
  sections:
    - name: Getting hurt
      index: [Damage, Dying, Healing]
      text: |
        Damage, less armor, comes off your Hit Points. At 0 you are out of the fight. A night's
        sleep brings them all back.

        [[table: foes]]

- name: Characters
  text: |
    [[steps: creation]]

    [[table: stats]]

    [[table: callings]]

    [[table: arms]]

    [[table: gear]]
  sections:
    - name: Getting better
      index: Level up
      text: |
        Gain a level after each adventure.

        [[steps: level_up]]
