# yaml-language-server: $schema=../../schemas/screen.json
# The GM screen: one entry for each landscape panel. A panel that grows too full adds a page.
# To add a table to a panel, add a line such as  [[table: looks]]  to its text.
# [[table: spells.brief]] shows only the names and that one field.

- name: Rolling
  text: |
    [[check: The Roll]]

    [[table: traits]]

    [[table: costs]]

    ## When in doubt

    Show the threat before the roll. Let a success succeed. Never let nothing happen.

    [[check: Endure]]

    ## Fighting

    Only players roll, and there are no turns. **[[Shotgun.stat]]** at range, **[[Unarmed.stat]]** up close.
    **Armor** comes off each hit. Unarmed does [[Unarmed.damage]]. A **debility** is [[numbers.debility]] to one
    trait until a [[full rest]].

    ## Rest and levels

    Re-roll HP and keep the higher: **[[Short rest.dice]]** in a harsh camp, **[[Full rest.dice]]** in
    comfort. Healing stops at the best [[full rest]]. Daily items refresh at dawn.

    A miss is [[numbers.xp for a miss]] XP, and [[xp.boxes]] XP is a level. **Even:** +[[Even levels.add]] to a random trait. **Odd:** a new [[knacks|knack]].

    [[odds: The Roll]]

- name: Magic
  text: |
    ## Casting

    [[The Roll.dice]] + [[spells.stat]], at will, by touch or at conversation distance. On a low roll, use a
    mishap from the caster's theme.

    [[table: spells.brief]]

    [[table: themes.Mishaps]]

- name: Town and Trail
  text: |
    [[table: foes]]

    [[table: weapons]]

    [[table: skills]]

    A skill re-rolls the lowest die and keeps the higher result.

    [[table: knacks.name]]

    [[table: prices]]

    [[table: rewards]]

    [[table: scarcity]]

    ## Names in a hurry

    Orpha Dill, Doc Merriam, Tobias Crow, Luz Armenta, Old Sung, Birdie Lusk, Judge Pruitt,
    Wendell Moss, Sister Agnes, the Haskell twins.
