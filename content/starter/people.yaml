# yaml-language-server: $schema=../../schemas/tables.json
# Names. To add one, add it inside the brackets, after a comma:
#   given names: [Ash, Briar, Zinnia]

given names: [Ash, Briar, Col, Dilys, Emrys, Fay, Gil, Hob, Isa, Jory, Kay, Lew]
family names: [Alder, Brook, Cobb, Dale, Fenwick, Gorse, Heath, Marsh, Moor, Reed, Stone, Weir]
