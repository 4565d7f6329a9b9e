# yaml-language-server: $schema=../../schemas/tables.json
# Whether the store has something unusual. It is rolled on one d6, so the weights add up to 6.
# To add a result, add it at the end, and take as much weight from another:
#   - name: A bargain
#     weight: 1

- name: No luck
  weight: 4
  text: A poor version, overpriced, strings attached, or nothing at all. The GM picks.
- name: For sale
  weight: 2
