stats:
  - name: Eyes
    text: Against being fooled.
    options: [Follow, Read, Spot, Rig]
  - name: Hands
    text: Against being hurt.
    options: [Lift, Creep, Brawl, Break]
  - name: Tongue
    text: Against being afraid.
    options: [Whisper, Order, Mingle, Coax]
crafts:
  - {name: Snuffer, text: No flame that you have touched can be lit again until dawn., bonus: {Creep: 2, Lift: 1}}
  - {name: Wickwright, text: "Given an hour, you can copy any lamp that you have seen.", bonus: {Rig: 2, Read: 1}}
tools:
  - {name: Lamp pole, stat: Brawl, damage: 2}
  - {name: Dark lantern, text: It sheds a beam of shadow., boxes: {Oil: 3}}
names: [Tallow, Sconce, Marl, Ember, Oda, Flint]
