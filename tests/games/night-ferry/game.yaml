# Playbooks with options to tick, stats that take damage, attacks that always hit, ten slots, and eight one-word traits.
title: Night Ferry
subtitle: Take the dead across, and get back by dawn
dice: [d6, d20]
look: {accent: "#3b3470", tint: "#efeef7"}

values:
  hp: {name: Nerve, text: "Lose this first, then Back."}
  armor: Oilskin
  money: {name: Obols}
slots: 10

kinds:
  berth: {name: Berth}
  trick: {name: Trick, heading: Tricks}

tables:
  stats: {rolled: no}
  berths: {kind: berth}
  pilot tricks: {kind: trick}
  stoker tricks: {kind: trick}
  chandlery: {rolled: no}

checks:
  - name: Save
    text: To keep out of the water.
    dice: d20
    under: yes
    bands:
      - {name: Overboard, text: The river has its way.}
      - {name: Dry, text: You hold on.}

creation:
  - {name: Stats, text: "Roll [[Stats.roll]] for each.", roll: 3d6, into: each stat}
  - {name: Nerve, text: Roll d6., roll: d6, into: hp}
  - {name: Berth, text: "Choose a [[berths|berth]].", choose: berths, varied: yes}
  - {name: Who you are, text: Take a name and eight traits., write: name, from: "[[given names]] [[wharves]]"}
  - {write: Build, from: "[[builds]]"}
  - {write: Face, from: "[[faces]]"}
  - {write: Hair, from: "[[hairs]]"}
  - {write: Voice, from: "[[voices]]"}
  - {write: Coat, from: "[[coats]]"}
  - {write: Virtue, from: "[[virtues]]"}
  - {write: Vice, from: "[[vices]]"}
  - {write: Wharf, from: "[[wharves]]"}

level_up:
  - {name: Each crossing, text: Learn a trick of your berth., choose: pilot tricks, if: "has('Pilot')"}
  - {choose: stoker tricks, if: "has('Stoker')"}

sheet:
  current: [each stat, hp]
