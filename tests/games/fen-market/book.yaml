- name: Traders
  text: |
    You have a punt, a debt, and until the first frost.

    [[steps: creation]]
  sections:
    - name: Tools of the trade
      text: |
        | 2d6 | Tool | Damage | Notes |
        |:-:|---|---|---|
        | 2–4 | **Peat spade** | d6 | Digs, too. |
        | 5–9 | Eel glaive | d8 | Five barbed tines. |
        | 10+ | Net | — | Holds one foe for a turn. |

        [[table: keepsakes]]
    - name: Names
      text: |
        | d20 | Given name | d20 | Given name |
        |---|---|---|---|
        | 1 | Abel | 11 | Kit |
        | 2 | Bet | 12 | Lettice |
        | 3 | Cole | 13 | Mab |
        | 4 | Dorcas | 14 | Noll |
        | 5 | Enoch | 15 | Osk |
        | 6 | Fern | 16 | Pru |
        | 7 | Gil | 17 | Quill |
        | 8 | Hester | 18 | Rafe |
        | 9 | Ike | 19 | Sib |
        | 10 | Joan | 20 | Tam |

        | d10 | Byname | Home |
        |---|---|---|
        | 0 | Wetfoot | Alderby |
        | 1 | Sedge | Bitterney |
        | 2 | Coot | Carrham |
        | 3 | Tarr | Dykewick |
        | 4 | Gudgeon | Eelford |
        | 5 | Rush | Fleettoft |
        | 6 | Peat | Gaultworth |
        | 7 | Withy | Holmeend |
        | 8 | Snipe | Lodehithe |
        | 9 | Loach | Merefen |
- name: The Market
  text: |
    Prices double in a flood.

    [[table: wares]]

    [[table: lodgings]]
  sections:
    - name: In the mud
      text: |
        | d100 | Find |
        |---|---|
        | 1 | Bent spoon |
        | 2 | Bent comb |
        | 3 | Bent ring |
        | 4 | Bent hook |
        | 5 | Bent cup |
        | 6 | Bent nail |
        | 7 | Bent die |
        | 8 | Bent key |
        | 9 | Bent pin |
        | 10 | Bent bead |
        | 11 | Blue spoon |
        | 12 | Blue comb |
        | 13 | Blue ring |
        | 14 | Blue hook |
        | 15 | Blue cup |
        | 16 | Blue nail |
        | 17 | Blue die |
        | 18 | Blue key |
        | 19 | Blue pin |
        | 20 | Blue bead |
        | 21 | Cracked spoon |
        | 22 | Cracked comb |
        | 23 | Cracked ring |
        | 24 | Cracked hook |
        | 25 | Cracked cup |
        | 26 | Cracked nail |
        | 27 | Cracked die |
        | 28 | Cracked key |
        | 29 | Cracked pin |
        | 30 | Cracked bead |
        | 31 | Gilt spoon |
        | 32 | Gilt comb |
        | 33 | Gilt ring |
        | 34 | Gilt hook |
        | 35 | Gilt cup |
        | 36 | Gilt nail |
        | 37 | Gilt die |
        | 38 | Gilt key |
        | 39 | Gilt pin |
        | 40 | Gilt bead |
        | 41 | Wet spoon |
        | 42 | Wet comb |
        | 43 | Wet ring |
        | 44 | Wet hook |
        | 45 | Wet cup |
        | 46 | Wet nail |
        | 47 | Wet die |
        | 48 | Wet key |
        | 49 | Wet pin |
        | 50–00 | Wet bead |
- name: The Fens
  text: |
    Look up how long a crossing takes. Roll two dice for a catch.

    [[table: crossings]]

    [[table: catches]]

    [[table: villages]]
  sections:
    - name: Foes
      text: |
        [[table: foes]]
