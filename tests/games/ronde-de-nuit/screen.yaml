- name: La nuit
  text: |
    [[check: Épreuve]]

    [[odds: Épreuve]]

    [[table: incidents]]

    [[section: Échauffourées]]

    [[table: équipement]]
