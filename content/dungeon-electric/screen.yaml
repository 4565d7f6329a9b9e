# yaml-language-server: $schema=../../schemas/screen.json
# The GM screen: one entry for each landscape panel. A panel that grows too full adds a page.
# To add a table to a panel, add a line such as  [[table: drives]]  to its text.

- name: Checks
  text: |
    [[check: Standard Check]]

    [[check: Binary Check]]

    [[odds: Standard Check]]

    [[odds: Binary Check]]

    [[table: complications]]

- name: Danger
  text: |
    [[section: Fights]]

    [[section: Falling and rising]]

    [[table: foes]]

    [[table: traps]]

    [[table: items]]

- name: People
  text: |
    [[table: skills]]

    [[table: stats]]

    [[table: given names]]

    [[table: bynames]]
