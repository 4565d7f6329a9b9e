- name: Under the Hill
  text: |
    You are a mouse. The barrow is full of things that a mouse could sell.

    [[check: Save]]

    [[odds: Save]]
  sections:
    - name: Teeth
      text: |
        Attacks always hit. Take armor off the damage, and the rest off Breath. The worst of the
        [[beasts]] is [[The owl|the owl]], who does [[The owl.damage]].

        [[table: beasts]]
    - name: Carrying
      index: [Slots, Bulky]
      text: |
        Most things fill one slot. A [[Thorn pike]] is bulky, and fills [[Thorn pike.slots]].

        [[table: kit]]

- name: Your Mouse
  text: |
    [[steps: creation]]

    [[table: upbringings]]

    [[table: finds]]

    [[table: grave goods]]

    [[table: charms]]

    [[steps: level_up]]
