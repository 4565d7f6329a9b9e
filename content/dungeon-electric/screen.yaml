# yaml-language-server: $schema=../../schemas/screen.json
# The GM screen: one entry for each landscape panel. A panel that grows too full adds a page.
# To add a table to a panel, add a line such as  [[table: drives]]  to its text.

- name: Checks
  text: |
    [[check: Standard Check]]

    [[odds: Standard Check]]

    [[check: Binary Check]]

    [[odds: Binary Check]]

- name: Danger
  text: |
    [[section: Fights]]

    [[table: complications]]

    [[table: foes]]

    [[table: traps]]

    [[section: Falling and rising]]

    [[table: items]]

- name: People
  text: |
    [[table: skills]]

    [[table: stats]]

    [[table: given names]]

    [[table: bynames]]
