# yaml-language-server: $schema=../../../schemas/tables.json
# The stories of adventures/next-town.md. Each must work with any [[foe.name]] from the bestiary, any [[lair]],
# and any three townsfolk: the [[patron]] who asks for help, the [[suspect]] who is blamed, and the [[culprit]].
# To add one, copy the last one to the end and rewrite every line:
#   - name: The Flood            goes before "at Dry Fork"
#     text:                      the truth
#     details:
#       Opening, First roll:     to read aloud, ending in a risk; and how to roll for it
#       Plea:                    what the patron wants
#       Motive, Secret, Proof:   what the culprit wants, is hiding, and keeps at home
#       Slander, Alibi, Hint:    a false rumor about the suspect, the facts behind it, and a true rumor
#       Scene, Fix:              what the foe is doing at its lair, and how to end it without a fight
#       Ticks:                   three things that happen if nobody acts
#       Charge:                  on the poster, after "for". The players read it, so give nothing away
# A line that starts with [[ or ** or holds a colon needs "quotes" around it.

title: Local troubles
addition: yes
entries:
  - name: Open House
    text: >
      Nobody knew that the [[foe.name]] laid eggs until [[culprit]] found one at [[lair]] and took it home.
      It is opening one house a night, looking. The egg is due at dawn.
    details:
      Opening: >
        Six houses have had their roofs lifted off and set down neatly alongside. A seventh roof is sliding
        into the street right now, and [[patron]] is under it, nailing up a poster.
      First roll: Pull [[patron]] clear ([[Dexterity]]). On a miss you are both dug out, short of some gear.
      Plea: To stop it before it gets to [[patron.Place]].
      Motive: The $500 that a circus has offered.
      Secret: Has the egg, and has started singing to it.
      Proof: a warm egg as big as a keg, in a shawl
      Slander: It skipped [[suspect.Place]]. [[suspect]] must be giving it orders.
      Alibi: Simply opened the door and let it look around.
      Hint: "[[culprit]] has had the stove roaring day and night."
      Scene: It is tidying an empty **nest**, over and over, and searches all comers.
      Fix: Carry the egg back ([[Dexterity]]; on a miss it hatches, and loves you). It puts the roofs back, mostly on the right houses.
      Ticks:
        - "**Sundown.** It opens [[patron.Place]], and is less neat about it."
        - "**Midnight.** A mob sets out to burn [[suspect.Place]]."
        - "**Dawn.** The egg hatches and cries. Its parent comes in a straight line, through the town."
      Charge: the removal of seven roofs
  - name: The Long Tuesday
    text: >
      [[culprit]] has a debt due Wednesday, and pays the [[foe.name]] in [[foe.Wants]] to hold Wednesday
      shut in a trunk at [[lair]]. Everyone remembers each Tuesday, and the day is wearing thin.
    details:
      Opening: >
        "It has been Tuesday for nineteen days," says [[patron]], handing you a poster. "You're new. You'll
        want to move." Behind you, right on time, a beer wagon loses its brake.
      First roll: Jump clear ([[Dexterity]]) or stop it ([[Toughness]]). A miss is the horse trough, and applause.
      Plea: Wednesday. [[Patron.he]] has had the same toothache nineteen times.
      Motive: One more day to find $60.
      Secret: Meant it to be a single day, and is too ashamed to own up.
      Proof: a note for $60, due Wednesday, and nineteen receipts for storage
      Slander: "[[suspect]] has a birthday on Tuesday, and has had nineteen cakes. Who else would want this?"
      Alibi: Hates cake, and has spent the days following the thing around.
      Hint: Everybody is sick of it but [[culprit]], who looks rested.
      Scene: It sits on a **trunk** with morning leaking out at the hinges.
      Fix: Pay the debt out of the reward, so that [[culprit]] calls it off. Or offer it more [[foe.Wants]], or spring the trunk ([[Dexterity]]).
      Ticks:
        - "**Tuesday.** The colors have faded, like a shirt washed too often."
        - "**Tuesday.** Noon tears, and [[suspect]] falls through to the waist."
        - "**Tuesday.** The day wears out. From outside, there is no town here."
      Charge: loitering near Wednesday on the night that it went missing
  - name: A Wedding
    text: >
      For a year [[culprit]] has written love letters to the [[foe.name]], for the gold nuggets that it
      sends back, and signed them "[[patron]]." It has set a date, and is very happy.
    details:
      Opening: >
        The whole place is hung with white ribbon, and everyone is crying. "I'm to be married at dawn," says
        [[patron]], "to *this*," and shows you a poster. Then a wedding present drops out of the sky. It is a live steer.
      First roll: Dodge it ([[Dexterity]]) or calm it ([[Eeriness]]). On a miss it leaves with your hat on one horn.
      Plea: To stay single. [[Patron.he]] never wrote to anybody.
      Motive: One more nugget, and the morning stage.
      Secret: Wrote the letters, and since about March has meant them.
      Proof: a jar of nuggets, and eleven drafts of a sonnet
      Slander: "[[suspect]] was seen carrying letters out of town, and put it up to this."
      Alibi: Carried the envelopes for a dime each. They were left on the step.
      Hint: "[[culprit]] asked me what rhymes with '[[foe.name]].'"
      Scene: It has laid a table for two, with [[foe.Wants]], and reads the **letters** aloud. The handwriting is [[culprit]]'s.
      Fix: Let it down gently ([[Eeriness]]), or bring the real author to own up. It would happily marry [[culprit]] instead.
      Ticks:
        - "**Sundown.** Its relatives begin to arrive."
        - "**Midnight.** [[patron]] bolts, and is fetched back by the collar."
        - "**Dawn.** It is jilted in public, and takes the town apart."
      Charge: unwelcome attentions
  - name: No Vacancy
    text: >
      [[culprit]] minds the graveyard's books, and has rented the ground to the [[foe.name]], which sleeps
      there nights and snores. By day it is at [[lair]]. The dead have come to town for some rest.
    details:
      Opening: >
        The dead are sitting along the boardwalk with their luggage. They seem tired. [[patron]] is pushing
        through them with a poster when two late cousins start fighting over a bench, and one pulls a rusty gun.
      First roll: Talk them down ([[Eeriness]]) or grab the gun ([[Dexterity]]). On a miss the arm comes too, and stays with you.
      Plea: "[[Patron.his]] grandmother out of the good chair, and back in the ground."
      Motive: The rent, which is paid in old gold teeth.
      Secret: Signed a lease for ninety-nine years.
      Proof: a lease on the graveyard, void if the tenant is offered better
      Slander: "[[suspect]] was up at the graveyard with a shovel, raising them."
      Alibi: Was digging a new grave for [[suspect.his]] mother, somewhere quiet.
      Hint: The dead tip their hats to everyone except [[culprit]].
      Scene: It is yawning over its copy of the **lease**. It only moved because of the draft here.
      Fix: Make its lair snug ([[Wisdom]]) and stock it with [[foe.Wants]], or find it any better bed. The dead go home.
      Ticks:
        - "**Sundown.** The dead take over the beds, occupied or not."
        - "**Midnight.** They hold a town meeting. They have the votes."
        - "**Dawn.** The living are evicted."
      Charge: disturbing the dead
  - name: Law and Order
    text: >
      [[culprit]] stuffed the ballot box and got the [[foe.name]] elected mayor. It cannot read, so
      [[culprit.he]] writes the laws and keeps the fines. It believes that it is popular.
    details:
      Opening: >
        Every wall is papered with laws. "We elected a monster," whispers [[patron]], slipping you a poster,
        "and nobody voted for it." A sheepish deputy walks up with leg irons. Arriving has been illegal since noon.
      First roll: Find a loophole ([[Wisdom]]) or stare him down ([[Eeriness]]). A miss is a fine of all your dollars.
      Plea: An honest election. [[Patron.he]] owes $40 for sneezing.
      Motive: To be obeyed, without having to be popular.
      Secret: Writes the laws, and is running out of things to ban.
      Proof: the real ballots, a sack of fines, and tomorrow's laws
      Slander: "[[suspect]] counted the votes, so [[suspect.he]] fixed them."
      Alibi: Counted honestly, but left the box at [[culprit.Place]] over lunch.
      Hint: "[[culprit]] has never been fined. Not once."
      Scene: It holds court in a **sash**, with the law book upside down. Those who could not pay sit in a **pen**.
      Fix: Read it its own laws aloud ([[Eeriness]]). It is mortified, and resigns, after one last arrest.
      Ticks:
        - "**Sundown.** Talking is banned, except in questions."
        - "**Midnight.** [[patron]] is taken up for printing posters."
        - "**Dawn.** Breaking any law is a hanging matter, and so is leaving."
      Charge: being mayor
  - name: High Stakes
    text: >
      [[culprit]] plays poker with the [[foe.name]] every night at [[lair]], ran out of money, and has been
      betting the town. It collects promptly. It also cheats.
    details:
      Opening: >
        There are gaps in the street, like pulled teeth. "We've lost the town hall, the north road and the
        color green," says [[patron]], waving a poster. Then the water tower's legs vanish. The tank has not noticed yet.
      First roll: Get a child out from under it ([[Dexterity]]). On a miss you both wash up unhurt, less 1 ammo or your hat.
      Plea: Everything put back where it was.
      Motive: One good hand, to win it all back.
      Secret: Has only the people left to bet, and has made a list.
      Proof: a stack of IOUs, one for each missing thing
      Slander: "[[suspect]] fetched [[suspect.his]] coat out of the town hall a minute before it went. [[Suspect.he]] knew."
      Alibi: Overheard the bet from behind a rock, but could not see who made it.
      Hint: "[[culprit]] yawns all day, and asked me if a flush beats a straight."
      Scene: It is shuffling. Its **winnings** are stacked beside it, very small. It offers you a chair.
      Fix: Catch it cheating ([[Wisdom]]), which voids every hand, or cheat better ([[Dexterity]]). It takes [[foe.Wants]] as a stake.
      Ticks:
        - "**Sundown.** The wells go, leaving the buckets."
        - "**Midnight.** [[patron]] vanishes in mid-sentence, lost to two pair."
        - "**Dawn.** It wins the rest, and puts the town in its pocket."
      Charge: possession of a town hall, a road and a color
  - name: Broad Daylight
    text: >
      [[culprit]] snips off people's shadows while they nap, and sells them to the [[foe.name]], which
      sleeps badly and is sewing a curtain. It thinks that they were given. People without one slowly float away.
    details:
      Opening: >
        Nobody here has a shadow, and they all carry rocks. [[patron]] sets one down to hand you a poster,
        says "Oh, bother," and begins to rise.
      First roll: Catch an ankle ([[Dexterity]]). A miss leaves you both on a roof, with no ladder.
      Plea: "[[Patron.his]] shadow back, and to sleep somewhere other than the ceiling."
      Motive: Ten dollars a shadow, and yours looks like a good one.
      Secret: Sold [[culprit.his]] own first, and wears lead in [[culprit.his]] boots.
      Proof: silver scissors, and a child's shadow in a drawer
      Slander: "[[suspect]] still has a shadow. Explain that."
      Alibi: Never sleeps, and so has never been snipped.
      Hint: The day I lost mine, I had dozed off at [[culprit.Place]].
      Scene: It is sewing forty shadows into a **curtain**. They wave at you.
      Fix: Tell it the truth and find it some other dark, or pull the thread ([[Dexterity]]). Shadows know their way home.
      Ticks:
        - "**Sundown.** Rocks are no longer enough. The children are flown on strings."
        - "**Midnight.** A mob comes for [[suspect]]'s shadow, with shears."
        - "**Dawn.** The wind gets up, and the town's people go east with it."
      Charge: receiving forty stolen shadows
  - name: The Whole Truth
    text: >
      [[culprit]] promised the [[foe.name]] a wagonload of [[foe.Wants]] for finding a silver vein, and then
      swore that there had been no deal. So it cursed the town: nobody can lie until it is paid. Nor can riders.
    details:
      Opening: >
        Half the town has a black eye. "Nobody can tell a lie," says [[patron]], holding out a poster. "You look
        cheap, and I hope you'll do." Just then a man tells his brother what he thinks of him, and a chair comes your way.
      First roll: Get through the brawl ([[Toughness]]). On a miss, tell the street something that you never told anyone.
      Plea: To be able to say "Fine, thanks" again.
      Motive: To keep the silver, and get through one more day unasked.
      Secret: Is faking a lost voice. Writing and nodding can still lie.
      Proof: a silver claim, dated the day before the curse
      Slander: "[[suspect]] runs from every question. I honestly think that's guilt."
      Alibi: Is in love with [[patron]], and terrified of being asked.
      Hint: "[[culprit]] lost [[culprit.his]] voice the very morning it started."
      Scene: It waits beside an empty **wagon**, and asks each visitor one dreadful question.
      Fix: Startle [[culprit]] into speaking ([[Eeriness]]), and see the wagon filled. The silver will cover it.
      Ticks:
        - "**Sundown.** People can no longer keep quiet, either, except by biting something."
        - "**Midnight.** Two families load their guns over a remark about a pie."
        - "**Dawn.** Everything has been said. Everyone leaves, separately."
      Charge: inflicting honesty on a peaceful community
  - name: A Hanging
    text: >
      Old Silas, the miser, is not dead. [[culprit]] robbed him, told the [[foe.name]] that he was a gift,
      and planted his boots on [[suspect]]. It is keeping him at [[lair]], as a pet.
    details:
      Opening: >
        They are building a gallows. "They say [[suspect]] fed Old Silas to this," says [[patron]], tapping a
        poster. "The hanging's at dawn." But some men have brought their own rope, and are not waiting.
      First roll: Face down the mob ([[Eeriness]]). On a miss they agree to wait, and you are to hang too.
      Plea: To clear [[suspect]], having sat on the jury and not slept since.
      Motive: The hanging over with, quickly.
      Secret: Has Silas's money, and was the only witness.
      Proof: Silas's strongbox, and his false teeth
      Slander: "[[suspect]] had the dead man's boots. That's murder."
      Alibi: Found the boots on the step, and they fit. Is chained to the gallows, with time to talk.
      Hint: "[[culprit]] cried hardest at the funeral, in a brand-new coat."
      Scene: "**Silas** sits in a large basket, barefoot and furious. It is trying to feed him [[foe.Wants]]."
      Fix: Trade it a better pet, or sneak Silas out ([[Dexterity]]; he complains loudly). Then show him to the town.
      Ticks:
        - "**Sundown.** The gallows is tested on a sack. It works."
        - "**Midnight.** [[culprit]] sets out to make Silas properly dead."
        - "**Dawn.** [[suspect]] hangs."
      Charge: eating Old Silas, all but the boots
  - name: Bad Nights
    text: >
      [[culprit]] is the [[foe.name]], from dusk to dawn, since taking a black coin off a skull at [[lair]].
      It goes back there each night, by way of whatever is in the road. Killing it kills [[culprit]].
    details:
      Opening: >
        Something has walked through the town in a straight line, walls and all. "Every night this week," says
        [[patron]], handing you a poster. A hunter trips on the rubble, and his lit cigar rolls toward his keg of powder.
      First roll: Get to the cigar ([[Dexterity]]). A miss costs your eyebrows, and the town its last window.
      Plea: To see it shot. Also, somebody to look in on [[patron.his]] dear friend [[culprit]], who seems ill.
      Motive: To be locked up, without having to say why.
      Secret: Wakes miles from bed, craving [[foe.Wants]], and cannot throw the coin away.
      Proof: a bed with snapped chains, and a hole in the wall behind the wardrobe
      Slander: "[[suspect]] is out every night, and comes home muddy. There is your monster."
      Alibi: Follows it at night, clearing people out of its way.
      Hint: "[[culprit]] has bought three nightshirts this week."
      Scene: It is here only after dark, in the rags of a **nightshirt**, pawing at a **skull** with a coin on only one eye.
      Fix: The coin must be put back by the one who took it. Call it "[[culprit]]" and talk it through ([[Eeriness]]).
      Ticks:
        - "**Sundown.** [[culprit]] is missing, and there is a new hole in the town."
        - "**Midnight.** The hunters load silver, and go looking for [[suspect]]."
        - "**Dawn.** The seventh night ends, and it does not change back."
      Charge: walking through eleven walls and a piano
  - name: Back Rent
    text: >
      The [[foe.name]] owns this land, and the founders agreed to a yearly rent in [[foe.Wants]].
      [[culprit]] is trusted to buy and deliver it, and has kept the money for three years. This is an eviction.
    details:
      Opening: >
        The whole town is moving, about a foot an hour, toward a ravine. "And we always paid the rent!" says
        [[patron]], shaking a poster at you. The first privy is at the edge now. It is occupied.
      First roll: Haul it back ([[Toughness]]). On a miss the man gets out, and some of your gear goes over.
      Plea: The town to stay where the mail comes.
      Motive: To be gone before anybody adds it up.
      Secret: Spent the rent on a house in the city, and is packed.
      Proof: three years of receipts, all in [[culprit.his]] own handwriting
      Slander: "[[suspect]] went out and insulted it. That's what set it off."
      Alibi: Went to beg for time, and could only make out the word "three."
      Hint: "[[culprit]] hauls the rent out every fall, but that wagon never leaves ruts."
      Scene: It is turning a **windlass**, with a rope that runs into the ground. It has the founders' **lease**, and is in the right.
      Fix: Show it the receipts and bargain for terms ([[Wisdom]]). It will take a first payment, and [[culprit]] to work off the rest.
      Ticks:
        - "**Sundown.** The corral goes over. The horses saw it coming."
        - "**Midnight.** [[culprit]] leaves in the only wagon."
        - "**Dawn.** The town goes into the ravine, in order of street number."
      Charge: moving a town without a permit
  - name: The Holdup
    text: >
      [[culprit]] has been robbing the stage in a homemade [[foe.name]] costume. The real one, which has
      bothered nobody for years, has taken a poster home to [[lair]] and is deeply insulted.
    details:
      Opening: >
        "Four stages robbed this month," says [[patron]], handing you a poster, "and here comes the fifth."
        It comes at a gallop, with no strongbox, and the driver has fainted across the reins.
      First roll: Leap aboard ([[Dexterity]]). On a miss it stops anyway, inside the store.
      Plea: The payroll back. [[Patron.he]] signed for it.
      Motive: One last job. Also, good reviews.
      Secret: Is the robber, and has never felt so alive.
      Proof: five strongboxes, and a costume of sacking and paste
      Slander: "[[suspect]] knows when the stages run, and tips it off."
      Alibi: Meets every stage hoping for a letter, and is sure that the robber is a fake.
      Hint: It said 'please' at the last holdup, just the way [[culprit]] does. And it had a seam.
      Scene: It is glaring at the **poster**, and practicing being as bad as people say. There is no loot.
      Fix: Bring it the costume and promise a public apology ([[Eeriness]]). It would love to attend the next holdup.
      Ticks:
        - "**Sundown.** A posse shoots up the real one's home. Now it is angry."
        - "**Midnight.** The fake robs [[patron.Place]], and [[suspect]] is jailed for helping."
        - "**Dawn.** The real one comes to show the town how it is done."
      Charge: five stage robberies
  - name: Sweet Dreams
    text: >
      [[culprit]] trapped the [[foe.name]] at [[lair]], keeps it drugged, and bottles its breath as a tonic.
      Everyone who has had a spoonful is dreaming its dreams, and the dreams are getting out.
    details:
      Opening: >
        It is noon, and people are asleep all over the street. "They all dream of this," yawns [[patron]], holding up
        a poster. A sleepwalker strolls by overhead, along a roof, and is nearly out of roof.
      First roll: Catch her ([[Toughness]]) or call her back ([[Eeriness]]). On a miss she lands on you, and you drop something.
      Plea: "[[Patron.his]] little boy to wake up."
      Motive: To fill one big order from the city.
      Secret: Is "Doctor Lullaby," whose tonic is in every house.
      Proof: a still, a drum of ether, and labels for Doctor Lullaby's Tonic
      Slander: "[[suspect]] is wide awake. [[Suspect.he]] has hexed the rest of us."
      Alibi: Never takes medicine, and has heard something crying in its sleep out there.
      Hint: The sleepers all took that new tonic. The crates come from behind [[culprit.Place]].
      Scene: It lies in **chains**, with a funnel over its face. It wakes frightened, and swinging.
      Fix: Undo the chains ([[Dexterity]]) and have [[foe.Wants]] ready for when it wakes. The town wakes with it.
      Ticks:
        - "**Sundown.** [[patron]] drops off. The street has more corners than it did."
        - "**Midnight.** Its nightmare gets out: a giant [[culprit]], with a funnel."
        - "**Dawn.** It dies in its sleep, and nobody who was dreaming wakes."
      Charge: trespassing in the dreams of sixty citizens
  - name: Cheap Land
    text: >
      [[culprit]] has learned that the railroad is coming, and wants every lot in town. [[Culprit.he]] hides
      [[foe.Wants]] under a neighbor's floor, the [[foe.name]] comes in through the wall, and the neighbor sells.
    details:
      Opening: >
        Half the houses are wrecked and marked SOLD. "It picks one a night," says [[patron]], handing you a poster.
        A family is leaving with all that they own on one wagon, and the stove is toppling off toward the baby.
      First roll: Catch the stove ([[Toughness]]). On a miss the baby is fine, and your foot is a debility.
      Plea: Not to sell. [[Patron.he]] was born at [[patron.Place]].
      Motive: The last three deeds, before the surveyor comes.
      Secret: Is the Acme Land Company. Tonight's bait is already under [[patron.Place]].
      Proof: a railroad map, nine deeds, and a stock of [[foe.Wants]]
      Slander: "[[suspect]] pokes through every wreck next morning. Gloating."
      Alibi: Has found traces of [[foe.Wants]] in each wreck, and is afraid to say so.
      Hint: "[[culprit]] paid a call on every one of those families, the day before."
      Scene: It is picking **splinters** out of itself, miserably. It cannot help following the smell.
      Fix: Move the bait, say to [[culprit.Place]], and show the town the deeds. Pull its splinters ([[Wisdom]]) and it will help.
      Ticks:
        - "**Sundown.** A letter offers [[patron]] $5 for everything."
        - "**Midnight.** It goes through [[patron.Place]], with [[patron]] inside."
        - "**Dawn.** The last deed is signed. The town is renamed for [[culprit]]."
      Charge: entering nine homes without using the door
  - name: The Runaways
    text: >
      [[culprit]] had the town's children secretly picking over a bad mine for a penny a day. The [[foe.name]]
      dug them out of a cave-in and took them to [[lair]]. It will not give them back to such people.
    details:
      Opening: >
        It is much too quiet. "It took the children, all nine," says [[patron]], clutching a poster. The fathers are
        loading a cannon, and know nothing about cannons. It is lit, and swinging round toward you.
      First roll: Shove the muzzle aside ([[Toughness]]). A miss costs the town its flagpole and you your hearing, for a scene.
      Plea: "[[Patron.his]] niece Birdie home. She is seven, and bites."
      Motive: The thing dead, and the children too scared to talk.
      Secret: Heard the roof fall, ran, and told nobody.
      Proof: nine small picks, and a wage book in pennies
      Slander: "[[suspect]] has been buying candy by the pound. That's how they were lured."
      Alibi: Leaves food out for the children, and promised them not to tell.
      Hint: They had been coming home filthy, with pennies. They'd go quiet around [[culprit]].
      Scene: Nine **children** are climbing on it. **Birdie** is in charge, and will tell everything for a turn with your weapon.
      Fix: Convince it that they will be safe ([[Eeriness]]); seeing [[culprit]] in irons does it with no roll. It wants Sundays.
      Ticks:
        - "**Sundown.** [[culprit]] buys the fathers whiskey, and more powder."
        - "**Midnight.** The cannon sets out for [[lair]]."
        - "**Dawn.** They fire. It takes the children past the end of the road, for good."
      Charge: the theft of nine children, assorted
