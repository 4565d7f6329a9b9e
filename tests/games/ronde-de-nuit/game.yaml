# Tout en français : une série fixe, un jet à paliers, ses couleurs, ses polices et un gabarit à lui.
title: Ronde de nuit
subtitle: Le guet de Paris, de minuit à l'aube
tagline: Dormez, bonnes gens
author: Les épreuves de Saddlestitch
blurb: Les réverbères s'éteignent un à un, et vous n'êtes que quatre pour tout le quartier.
credits: Inventé pour éprouver Saddlestitch.
language: fr
paper: a4
dice: [d10]

look:
  ink: "#16142b"
  accent: "#43287a"
  tint: "#efebf7"
  display_font: Spectral
  text_font: Alegreya Sans
  label_font: Fira Sans Condensed
  emblem: art/lanterne.svg

stats: qualités

values:
  hp: {name: Souffle, formula: 7 + Poigne + Sang_froid, text: "À zéro, on vous porte à l'Hôtel-Dieu."}
  armor: {name: Protection}
  money: {name: Bourse, suffix: sous}
  soupçon: {name: Soupçon, boxes: 6, text: "Six cases : le commissaire vous convoque."}

kinds:
  passé: {name: Passé, heading: Ancien métier}
  talent: {name: Talent, heading: Talents, text: "Quand il s'applique, lancez un dé de plus."}

tables:
  qualités: {rolled: no}
  métiers: {kind: passé, title: Anciens métiers}
  talents: {kind: talent}
  équipement: {rolled: no}
  incidents: {addition: Les incidents ne figurent pas dans le manuscrit.}
  adversaires: {rolled: no}

checks:
  - name: Épreuve
    text: Quand l'issue est incertaine.
    dice: 2d10
    odds: [-1, 0, 1, 2, 3]
    ruling: On ne tente jamais deux fois la même épreuve.
    bands:
      - {name: Désastre, range: 5 or less, text: "Tout le quartier se réveille, et le Soupçon monte."}
      - {name: Échec, range: 6-10, text: L'occasion est perdue.}
      - {name: De justesse, range: 11-14, text: "Vous y arrivez, mais quelqu'un vous a vu."}
      - {name: Réussite, range: 15-18, text: Vous y arrivez proprement.}
      - {name: Coup d'éclat, range: 19+, text: On en fera une chanson.}
    edges:
      - {name: Avec un talent, kind: talent, dice: 3d10 keep 2, text: Gardez les deux meilleurs dés.}

creation:
  - {name: Ancien métier, choose: métiers, varied: yes}
  - {name: Répartition, assign: [3, 2, 1, 0, -1]}
  - {name: Talent, pick: talents}
  - {name: Dotation, give: [Lanterne sourde, Crécelle]}
  - {name: Solde, roll: 2d10, plus: Faconde + 1, into: money}
  - {name: État civil, text: Choisissez un nom., write: name, from: "[[prénoms]] [[noms]]"}
  - {name: Secret, write: Secret, from: "Vous [[fautes]] [[complices]]."}

level_up:
  - {name: Galon, text: "Ajoutez 1 à une qualité, sans dépasser +4.", add: 1, to: any stat, max: 4, if: level is even}
  - {name: Expérience, text: "Aux niveaux impairs, prenez un [[talents|talent]].", choose: talents, if: level is odd}

variants:
  hiver:
    text: La Seine est gelée. Chacun reçoit une houppelande.
    creation: {give: Houppelande}

sheet:
  attacks:
    - {name: Coup de poing, damage: 1, stat: Poigne}
  text: "**À l'aube,** effacez une case de Soupçon si personne n'est mort."
