stats:
  - {name: Muscle, text: "hauling, prying"}
  - {name: Reflex, text: "dodging, shooting"}
  - {name: Grit, text: "pain, vacuum"}
  - {name: Tech, text: "wires, engines"}
  - {name: Science, text: "samples, orbits"}
  - {name: Senses, text: "leaks, ambushes"}
  - {name: Nerve, text: "the dark, the drop"}
  - {name: Pull, text: "favors, forms"}

posts:
  - name: Cutter
    text: You open hulls without venting what is behind them.
    favors: Muscle
    then: {give: [Hard suit, Plasma torch]}
  - name: Pilot
    text: You dock with anything that has stopped spinning, and some things that have not.
    favors: Reflex
    then: {give: [Soft suit, Scout drone]}
  - name: Rigger
    text: You wake dead machines for one last job.
    favors: Tech
    then: {give: [Soft suit, Patch kit]}
  - name: Assayer
    text: You know what it is, what it is worth and whether it is breathing.
    favors: Science
    then: [{give: Soft suit}, {pick: oddities}]
  - name: Purser
    text: You can find the clause that makes it yours.
    favors: Pull
    then: [{give: Soft suit}, {roll: d6 x 100, into: money}]

implants:
  - {name: Dermal mesh, text: Skin like a cargo net., bonus: {armor: 1}}
  - {name: Piston arm, text: It hisses., bonus: {Muscle: 2}}
  - {name: Spare lung, text: Ignore one tick of Air., boxes: {Once a wreck: 1}}
  - {name: Heat eye, text: See warm things through one bulkhead., stat: Senses}

given names: [Ade, Bo, Chen, Dita, Eko, Farah, Gus, Hana, Ivo, Jun, Kit, Luz, Mika, Noor, Oke, Pia, Raj, Sol, Tam, Uma]
call signs: [Rivet, Slag, Static, Ballast, Fuse, Gasket, Shim, Torque, Vent, Widget, Yaw, Zero]
surnames: [Abara, Bjork, Castro, Demir, Endo, Fofana, Grewal, Horvat, Ibarra, Jansen, Kuźma, Lindo, Moyo]
lenders: [The dock union, An aunt on Ceres, The ship's cook, A bank that no longer exists]
loans: [a new liver, bail, half a tugboat, flying lessons, a wedding, the last crew's funeral]
