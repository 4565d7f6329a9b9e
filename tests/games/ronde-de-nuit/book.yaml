- name: La ronde
  text: |
    Vous êtes du guet. Chaque nuit, vous parcourez le même itinéraire, et chaque nuit il s'y passe
    quelque chose d'extraordinairement désagréable. Le meneur décrit consciencieusement la rue ;
    vous dites ce que vous faites. "Qui va là ?" est un bon début.

    [[check: Épreuve]]

    [[odds: Épreuve]]
  sections:
    - name: Échauffourées
      text: |
        Les dégâts, moins la Protection, entament le Souffle. Un [[Gourdin]] inflige
        [[Gourdin.damage]] et coûte [[Gourdin.price]].

        [[table: adversaires]]
    - name: D'heure en heure
      text: |
        À chaque cloche, tirez un [[incidents|incident]].[[+]]

        [[table: incidents]]

- name: Les gens du guet
  text: |
    [[steps: creation]]

    [[table: qualités]]

    [[table: métiers]]

    [[table: talents]]

    [[table: équipement]]

    [[steps: level_up]]
