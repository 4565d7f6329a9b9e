- name: In the Barrow
  text: |
    [[check: Save]]

    [[odds: Save]]

    [[section: Teeth]]

    [[table: weather]]

    [[table: finds]]

    [[table: grave goods]]
