# yaml-language-server: $schema=../../../schemas/tables.json
# Where next-town.md happens: lairs, stores and what they sell, the town's bad advice, and last the towns.
# To add a town, add a line at the end. Its text is read aloud, after "You ride into Fork."
#   - {name: Fork, text: It was settled by people who could not decide.}
# To add to another table, copy one of its entries. A lair's name follows "at".

lairs:
  addition: yes
  entries:
    - name: the old stamp mill
      text: Five iron hammers hang in the dark. One is still swinging.
      details: {Way in: "Duck under the **hammers** ([[Dexterity]])."}
    - name: the stranded steamboat
      text: A paddle steamer lies on the sand, ninety miles from any river.
      details: {Way in: "Climb the **paddle wheel**, which turns ([[Dexterity]])."}
    - name: the roofless mission
      text: Swallows go in at the windows. They come out backward.
      details: {Way in: "Walk past the **stone saints**, who ask personal questions ([[Eeriness]])."}
    - name: the Number Two shaft
      text: The mine breathes out, warm. After a while it breathes in.
      details: {Way in: "Let down the **ore bucket**, hand over hand ([[Toughness]])."}
    - name: Echo Canyon
      text: The walls lean close. Your echo gets there ahead of you.
      details: {Way in: "Pick the one true **fork** out of seven ([[Wisdom]])."}
    - name: the dead orchard
      text: Gray trees stand in rows, and there is one more row each time you count.
      details: {Way in: "Keep your bearings among the **trees** ([[Wisdom]])."}
    - name: the abandoned fort
      text: The gate is barred from inside. A bugle is playing, badly, by itself.
      details: {Way in: "Give the dead **sentry** a password, with confidence ([[Eeriness]])."}
    - name: the boiling spring
      text: Yellow steam, blue pools, and a smell like the Devil's breakfast.
      details: {Way in: "Cross the thin **crust** between spouts ([[Dexterity]])."}
    - name: the giant's ribs
      text: Bones arch overhead, as high as a church. The wind plays them.
      details: {Way in: "Heave aside a **knuckle** as big as a stove ([[Toughness]])."}
    - name: the wrecked circus
      text: Six painted wagons, sunk to the axles. The tent is still up.
      details: {Way in: "Spot the **trapdoors** under the sawdust ([[Wisdom]])."}
    - name: the unfinished trestle
      text: The railroad bridge goes halfway over the gorge, and thinks better of it.
      details: {Way in: "Walk the **ties**, in a crosswind ([[Dexterity]])."}
    - name: the ice cave
      text: Cold pours out of the hill. Last year's wagon train is in the wall.
      details: {Way in: "Wade the **meltwater**, chest deep ([[Toughness]])."}

town stores:
  addition: yes
  entries:
    - {name: Gorse & Daughter, text: "The daughter is nine, and does the haggling."}
    - {name: Honest Abner’s, text: Abner is dead. The parrot knows the prices.}
    - {name: The Emporium, text: "One shelf, and a clerk in white gloves."}
    - {name: Two Brothers Dry Goods, text: "They are not speaking, so pay each one half."}
    - {name: The Company Store, text: The company failed years ago. Nobody has told the clerk.}
    - {name: Nakamura’s Sundries, text: She has it wrapped before you ask.}
    - {name: The Last Chance, text: "It is next door to the Second-to-Last Chance, which burned."}
    - {name: Old Tuck’s Wagon, text: He is only passing through. It has been twelve years.}

store curios:
  addition: yes
  entries:
    - {name: a jar of night, text: It darkens one room for a minute.}
    - {name: a left boot, text: "Set down, it walks off noisily by itself."}
    - {name: a canned echo, text: It shouts whatever you last told it.}
    - {name: a liar’s candle, text: "It spits at a falsehood, and has an inch left."}
    - {name: a homing horseshoe, text: "Thrown, it comes back. Duck."}
    - {name: a dead man’s spectacles, text: They show who last touched a thing. Once.}
    - {name: a folding door, text: "It fits any wall, one time."}
    - {name: a twist of thunder, text: "One clap, very loud."}
    - {name: a false mustache, text: "Your own mother would not know you, until it sheds."}
    - {name: a tame lasso, text: "It holds any knot until you say please."}
    - {name: a bottled yawn, text: It puts one guard to sleep.}
    - {name: a rain check, text: "Tear it up, and it rains for a minute."}

bad advice:
  addition: yes
  entries:
    - It can’t see you if you stand on one leg.
    - It won’t touch anybody who has eaten a raw onion.
    - Say its name backward and it has to leave.
    - It is harmless on an empty stomach. Yours, I mean.
    - Wear your coat inside out and it takes you for kin.
    - Look it in the eye and insult its mother.
    - It can’t cross a line of mustard.
    - Just play dead. It worked for my late uncle.

poster terms:
  addition: yes
  entries:
    - Dead, alive or otherwise
    - Gone, for preference
    - Do not bring it here
    - No questions asked
    - By public demand
    - The sooner the better

small towns:
  addition: yes
  entries:
    - {name: Dry Fork, text: "It has one street, and the wind is using it."}
    - {name: Second Try, text: You passed what was left of the first.}
    - {name: Good Enough, text: The founders were headed for the coast.}
    - {name: Gravel, text: It was named by an optimist.}
    - {name: New Paris, text: "There is a boulevard, with a pig in it."}
    - {name: Lean, text: "Every building tilts east, and so do the people."}
    - {name: Tin Cup, text: "The roofs are flattened cans, and it is blinding."}
    - {name: Patience, text: "It has a fine depot, and no tracks yet."}
    - {name: Low Water, text: The houses stand on stilts over a lake that left.}
    - {name: Amen, text: It is the last word on the map.}
    - {name: Halfway, text: Nobody there can tell you between what.}
    - {name: Dog Leg, text: The street bends around a dog who would not get up.}
    - {name: Providence, text: "The population is written on the sign in chalk."}
    - {name: Fool’s Gold, text: "Even the mud glitters, and none of it is worth a cent."}
    - {name: Overhang, text: "It is built under a rock, and people close doors gently."}
    - {name: Two Trees, text: They are very proud of the remaining one.}
    - {name: Sweet Rot, text: "It smells of apples, and has never had any."}
    - {name: Cold Supper, text: The sun gets over the canyon wall for an hour a day.}
    - {name: Whistle, text: Every wall has bullet holes. In a breeze it plays a chord.}
    - {name: Big City, text: "There are two streets, if you count the ditch."}
