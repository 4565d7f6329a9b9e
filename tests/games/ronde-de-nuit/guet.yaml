qualités:
  - {name: Poigne, text: "empoigner, enfoncer, tenir bon"}
  - {name: Agilité, text: "courir les toits, esquiver"}
  - {name: Œil, text: "remarquer, viser, reconnaître"}
  - {name: Faconde, text: "interroger, mentir, apaiser"}
  - {name: Sang-froid, text: "attendre, résister à la peur"}

métiers:
  - name: Fort des Halles
    weight: 3
    text: Vous portez un homme comme un sac de farine.
    favors: Poigne
    then: {give: [Gourdin, Gilet de buffle]}
  - name: Ramoneuse
    weight: 3
    text: Vous connaissez la ville par ses cheminées.
    favors: Agilité
    then: {give: Canne ferrée}
  - name: Écrivain public
    weight: 2
    text: Vous reconnaissez toutes les écritures du quartier.
    favors: Faconde
    then: {give: Canne ferrée}
  - name: Déserteur
    text: Vous avez déjà vu bien pire, et vous êtes parti.
    favors: Sang-froid
    then: {give: [Pistolet d'arçon, Mâtin]}

talents:
  - {name: Filature, stat: Agilité, text: Suivre quelqu'un sans être remarqué.}
  - {name: Physionomiste, stat: Œil, text: N'oublier aucun visage.}
  - {name: Argot, stat: Faconde, text: Parler aux voleurs dans leur langue.}
  - {name: Savate, stat: Poigne, text: Se battre avec les pieds., damage: d10-2}
  - {name: Veille, stat: Sang-froid, text: Rester immobile jusqu'au matin.}

équipement:
  - {name: Lanterne sourde, text: Un volet en cache la flamme., boxes: {Huile: 4}, price: 30}
  - {name: Crécelle, text: Appelle la patrouille voisine., price: 4}
  - {name: Gourdin, damage: d10, stat: Poigne, price: 2}
  - {name: Canne ferrée, damage: d10-1, stat: Agilité, price: 12}
  - {name: Pistolet d'arçon, damage: d10+3, stat: Œil, boxes: {Balles: 2}, price: 1200}
  - {name: Gilet de buffle, bonus: {armor: 2}, price: 90}
  - {name: Houppelande, text: Sent le mouton mouillé., bonus: {armor: 1}, price: 45}
  - {name: Mâtin, hp: 6, damage: d10-2, attack: crocs, text: N'obéit qu'en breton., price: 60}

prénoms: [Adèle, Barthélemy, Céleste, Désiré, Éloïse, Firmin, Gaëtan, Honorine, Irénée, Léonie]
noms: [Aubépin, Bellœuvre, Chassagne, Delaître, Fauchelevé, Grandpré, Lefèvre, Maréchal, Noël, Prévôt]
fautes: [devez trente écus à, écrivez des vers pour, avez laissé fuir, cachez chez vous, espionnez]
complices: [la fille du bourreau, un abbé défroqué, votre propre frère, une marquise ruinée]

incidents:
  - {name: Tapage, weight: 4, text: Un cabaret refuse de fermer.}
  - {name: Porte ouverte, weight: 3, text: Elle était close au dernier passage.}
  - {name: Cri sur le quai, weight: 2, text: Puis plus rien.}
  - {name: Carrosse sans cocher, text: Les chevaux savent où ils vont.}

adversaires:
  - {name: Tire-laine, hp: 4, damage: d10-3, text: Court plus vite que vous.}
  - {name: Spadassin, hp: 10, armor: 1, damage: d10+1, text: Payé d'avance.}
