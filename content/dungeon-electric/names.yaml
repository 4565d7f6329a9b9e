# yaml-language-server: $schema=../../schemas/tables.json
# Names. To add a given name, add a line at the end; for a byname, to the list above it:
#   - Hildegard
# The tags "he" and "she" only guide the portrait. A name with neither may get any face but a bearded one.

bynames:
  - Amberhand
  - Ashdown
  - Barrowby
  - Blackwick
  - Brightnail
  - Candlewright
  - Cinder
  - Coppersmith
  - Crowfoot
  - Deepwell
  - Dunnock
  - Emberly
  - Farthing
  - Foxglove
  - Gallowglass
  - Glimmer
  - Halfpenny
  - Hollow
  - Ironmonger
  - Kindling
  - Latchkey
  - Longstair
  - Mossback
  - Nettle
  - Oddfellow
  - Pitch
  - Quickthorn
  - Rushlight
  - Saltmarsh
  - Sparrow
  - Stormcrow
  - Tinder
  - Tuppence
  - Underbough
  - Wick
  - Yewbow

given names:
  - {name: Aldith, tags: she}
  - {name: Ansa, tags: she}
  - {name: Bram, tags: he}
  - {name: Brisa, tags: she}
  - {name: Corvin, tags: he}
  - {name: Dagny, tags: she}
  - {name: Dov, tags: he}
  - {name: Edric, tags: he}
  - {name: Elke, tags: she}
  - Fenn
  - {name: Garrick, tags: he}
  - {name: Hesper, tags: she}
  - {name: Idris, tags: he}
  - {name: Ilse, tags: she}
  - {name: Joram, tags: he}
  - Kesh
  - Lark
  - Lio
  - {name: Maud, tags: she}
  - {name: Merrick, tags: he}
  - Nim
  - {name: Odo, tags: he}
  - {name: Orla, tags: she}
  - {name: Perrin, tags: he}
  - {name: Quenna, tags: she}
  - {name: Rasha, tags: she}
  - {name: Rolf, tags: he}
  - Sefa
  - {name: Sunniva, tags: she}
  - Tam
  - {name: Ulric, tags: he}
  - {name: Vesna, tags: she}
  - Wren
  - {name: Yara, tags: she}
  - {name: Yorick, tags: he}
  - {name: Zev, tags: he}
