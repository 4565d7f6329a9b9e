# yaml-language-server: $schema=../../../schemas/tables.json
# People for any town. next-town.md rolls three, and any of them may be the culprit. To add one, add it at the end:
#   - name: Granny Moss
#     text: Keeps bees, and talks to them about you.
#     details:
#       Place: the honey shed
#       Wants: One wet spring.
#       Secret: The bees talk back.
#       Cornered: kicks over a hive
#       He: she
#       His: her
# "He" and "His" are the words that the troubles use for this person. "Cornered" follows the name.
# Tags, such as "old" or "big", guide the face on a poster.

addition: yes
entries:
  - name: Doc Merriam
    tags: suited
    text: The doctor. Drunk, and usually right.
    details:
      Place: the surgery
      Wants: One patient who pays.
      Secret: Trained on horses, but can still heal a rider 1d6 HP, once.
      Cornered: smashes a bottle of ether and runs
      He: he
      His: his
  - name: Sheriff Bascom
    tags: the law
    text: The law. Whispers, so that people lean in.
    details:
      Place: the jailhouse
      Wants: To retire with both ears.
      Secret: Has never fired her six-gun, and would gladly lend it.
      Cornered: gets out the handcuffs, for you
      He: she
      His: her
  - name: Widow Tate
    tags: old
    text: Runs the hotel. Has buried three husbands and kept the hats.
    details:
      Place: the hotel
      Wants: A fourth husband, or a good dog.
      Secret: Has a key to every door in town.
      Cornered: faints, on top of the evidence
      He: she
      His: her
  - name: Parson Gill
    tags: [big, clergy]
    text: The preacher. Enormous, and apologizes to furniture.
    details:
      Place: the chapel
      Wants: A congregation of more than four.
      Secret: Was a prizefighter, and has one punch left in him.
      Cornered: kneels to pray, and crawls for the door
      He: he
      His: his
  - name: Miss Okafor
    text: The schoolteacher. Corrects your grammar under fire.
    details:
      Place: the schoolhouse
      Wants: An atlas with this town in it.
      Secret: Is wanted in two territories, for safecracking.
      Cornered: points to a chair, and it takes [[Eeriness]] not to sit
      He: she
      His: her
  - name: Digger Pell
    tags: suited
    text: The undertaker. Measures you by eye while you talk.
    details:
      Place: the coffin shop
      Wants: To be asked to supper, once.
      Secret: Is afraid of the dark, and owns eleven lanterns.
      Cornered: gets into a coffin and bolts it
      He: he
      His: his
  - name: Big Sunniva
    tags: big
    text: The blacksmith. Uses about ten words a day.
    details:
      Place: the forge
      Wants: "To be asked for a sword, just once."
      Secret: "Can lift anything at all, if nobody watches."
      Cornered: picks up the anvil
      He: she
      His: her
  - name: Sparks Yee
    text: The telegrapher. Talks in short sentences. Stop.
    details:
      Place: the wire office
      Wants: A transfer to anywhere with a tree.
      Secret: The line has been down since May. He makes up the news.
      Cornered: pulls a wire, and the doorknob is live
      He: he
      His: his
  - name: Madame Zelda
    text: Owns the saloon. Her accent changes daily.
    details:
      Place: the saloon
      Wants: A piano with all the notes.
      Secret: Keeps a stick of dynamite in her hair, for emergencies.
      Cornered: nods to six large regulars
      He: she
      His: her
  - name: Colonel Fenwick
    tags: [old, suited]
    text: The banker. Was never a colonel of anything.
    details:
      Place: the bank
      Wants: A statue, even a small one.
      Secret: The vault is empty. The reward is his own savings.
      Cornered: shuts himself in the vault
      He: he
      His: his
  - name: Hob Quintero
    text: The hostler. Addresses all remarks to your horse, or your hat.
    details:
      Place: the livery stable
      Wants: His gray mare back from the bank.
      Secret: Animals tell him things, mostly complaints.
      Cornered: opens every stall
      He: he
      His: his
  - name: Inky Dunn
    text: Prints the newspaper. Takes down all you say, improved.
    details:
      Place: the print shop
      Wants: One story that the city papers will steal.
      Secret: Has already set your obituary, and it is very moving.
      Cornered: throws a bucket of ink and takes the window
      He: she
      His: her
  - name: Figaro Jones
    text: The barber. Cannot bear a silence.
    details:
      Place: the barbershop
      Wants: To get at your hair.
      Secret: Is bald, and will do anything for whoever finds out.
      Cornered: goes on stropping the razor, but slower
      He: he
      His: his
  - name: Ma Pruitt
    tags: old
    text: The baker. Floury, and calls everyone "child."
    details:
      Place: the bakery
      Wants: Her son to write.
      Secret: Her son leads a gang, and one bandit comes if she whistles.
      Cornered: bursts a flour sack and runs
      He: she
      His: her
  - name: Professor Ames
    tags: [old, suited]
    text: The assayer. Licks things to see what they are.
    details:
      Place: the assay office
      Wants: A mineral named after him.
      Secret: Has a balloon in the shed, and it very nearly works.
      Cornered: holds up a flask marked NITRO (it is tea)
      He: he
      His: his
  - name: Lark Sandoval
    text: Takes in washing, and knows everybody by their stains.
    details:
      Place: the laundry
      Wants: The fare to the sea.
      Secret: Has a marshal's uniform that nobody came back for, in your size.
      Cornered: tips over the boiler
      He: she
      His: her
