# yaml-language-server: $schema=../../../schemas/tables.json
# Things from past the road. Any adventure can name one, as [[Hidebehind]]. To add one, add it at the end:
#   - name: Dust Bunny
#     hp: 3
#     damage: d6
#     text: A hare the size of a barn, and mostly air.
#     details:
#       Wants: clean laundry
#       Sign: gray fluff on every nail
#       Trick: It gets up your nose.
#       Weakness: Wet, it is the size of a hare.
#       Bring: a watering can
# next-town.md calls each one "the Dust Bunny" and "it". It says "paid in (Wants)" and "it leaves (Sign)",
# and its store sells (Bring). "text" goes on the poster. "Trick" is a cost to use in place of damage.

title: Bestiary
addition: yes
entries:
  - name: Hidebehind
    hp: 8
    damage: d6+1
    text: Nine feet tall, and thin enough to stand behind a fence post.
    details:
      Wants: old hats
      Sign: a second set of tracks inside your own
      Trick: It is behind you, holding your weapon.
      Weakness: Seen in a glass, it freezes with shame.
      Bring: a shaving mirror
  - name: Salt Widow
    hp: 12
    damage: 2d6
    text: A white shape in a veil, which crunches when it walks.
    details:
      Wants: cut flowers
      Sign: a crust of salt on the doorknobs
      Trick: Your tongue dries, and you cannot speak.
      Weakness: Sprinkled with fresh water, it slumps.
      Bring: a watering can
  - name: Tallyman
    hp: 8
    armor: 1
    damage: d6+1
    text: A long gray coat, with too many fingers coming out of the sleeves.
    details:
      Wants: brass buttons
      Sign: chalk numbers on everything
      Trick: It counts your ammo, and there is 1 less.
      Weakness: It must stop to count whatever is spilled.
      Bring: a sack of rice
  - name: Wire Coyote
    hp: 6
    armor: 1
    damage: d6+1
    text: Forty yards of barbed wire, in the shape of a grin on legs.
    details:
      Wants: live chickens
      Sign: fences tied in bows
      Trick: It unravels, and you are in the middle.
      Weakness: Hook its loose end and it can be wound up.
      Bring: a fishing reel
  - name: Cinder Bull
    hp: 12
    armor: 1
    damage: 2d6
    text: A longhorn of black iron, with a fire showing between its ribs.
    details:
      Wants: lamp oil
      Sign: hoofprints baked to glass
      Trick: Something that you are wearing catches fire.
      Weakness: Cover its nostrils and the fire dies down.
      Bring: a wet horse blanket
  - name: Jackalope King
    hp: 4
    damage: d6
    text: A hare as big as a calf, with twelve-point antlers and a fine tenor voice.
    details:
      Wants: carrot wine
      Sign: antler scrapes at knee height
      Trick: It calls from elsewhere, in a voice that you love.
      Weakness: It must sing along, with its eyes shut.
      Bring: a music box
  - name: Hanging Judge
    hp: 10
    damage: d6+2
    text: A black robe and a noose, with nobody in either.
    details:
      Wants: powdered wigs
      Sign: every cord and bootlace in a slipknot
      Trick: It lifts you a foot off the ground, pending appeal.
      Weakness: Gavel it to order, and it must sit and listen.
      Bring: a wooden mallet
  - name: Buzzard Parson
    hp: 6
    damage: d6+1
    text: A bald bird, six feet tall, in a clean white collar.
    details:
      Wants: spoiled bacon
      Sign: black feathers, laid out in crosses
      Trick: It starts your eulogy, and your legs believe it.
      Weakness: Called to dinner, it must bow and say grace.
      Bring: a dinner bell
  - name: Dust Dandy
    hp: 8
    damage: d6+1
    text: A whirlwind in a frock coat, very polite at the center.
    details:
      Wants: clean laundry
      Sign: sand in neat spirals
      Trick: It sets you down somewhere else, upside down.
      Weakness: Swept against its spin, it falls in a heap.
      Bring: a stiff broom
  - name: Granny Rattler
    hp: 14
    damage: 2d6
    text: A snake as long as a freight train, in very small spectacles.
    details:
      Wants: fresh eggs
      Sign: shed skin, neatly folded
      Trick: The ground you are standing on is more of it.
      Weakness: Muffle its tail and it falls asleep.
      Bring: a long wool stocking
  - name: Tommyknocker
    hp: 3
    armor: 2
    damage: d6
    text: A miner two feet high, made of ore, with a candle growing from its head.
    details:
      Wants: meat pies
      Sign: small, well-timbered holes
      Trick: It knocks twice, and the ground gives way.
      Weakness: With its candle out, it is only a rock.
      Bring: a candle snuffer
  - name: Cactus Cat
    hp: 6
    armor: 1
    damage: d6
    text: A green cougar covered in spines, and seldom sober.
    details:
      Wants: cactus beer
      Sign: needles in the upholstery
      Trick: It rubs against your leg, and you are stuck to it.
      Weakness: Scratch its chin and it rolls over.
      Bring: a long-handled rake
  - name: Pale Drover
    hp: 12
    damage: 2d6
    text: A skeleton in a slicker, riding a horse that is not there.
    details:
      Wants: black coffee
      Sign: frost in the shape of horseshoes
      Trick: It ropes you, and starts for the horizon.
      Weakness: Paid off, coin in hand, it must dismount.
      Bring: a polished silver dime
  - name: Tumblewitch
    hp: 5
    damage: d6+1
    text: A tumbleweed as high as a door, with an old face somewhere inside.
    details:
      Wants: hair ribbons
      Sign: burrs in all the beds
      Trick: It rolls over you and leaves with your boots.
      Weakness: Given soil, it takes root on the spot.
      Bring: a large flowerpot
  - name: Mirage Peddler
    hp: 8
    damage: d6
    text: A smiling shimmer with a sample case, always a little farther off than it looks.
    details:
      Wants: stopped watches
      Sign: puddles that are not there
      Trick: You hit something else, and it was valuable.
      Weakness: In the shade it is solid, and four feet tall.
      Bring: a black umbrella
  - name: Locust Gentleman
    hp: 10
    damage: d6+1
    text: Ninety thousand locusts in one good suit.
    details:
      Wants: seed corn
      Sign: everything green nibbled into lace
      Trick: It shakes your hand, and eats your sleeve and gear.
      Weakness: Smoke makes it too drowsy to stand.
      Bring: a box of bad cigars
  - name: Blue Norther
    hp: 12
    damage: 2d6
    text: A blizzard in the shape of a bear, with a weathervane stuck in its back.
    details:
      Wants: patchwork quilts
      Sign: icicles that point sideways
      Trick: Your hand freezes to whatever it holds.
      Weakness: Oil the vane, turn it south, and it thaws.
      Bring: an oilcan
  - name: Night Engine
    hp: 14
    armor: 2
    damage: 2d6
    text: A small locomotive that left the rails and learned to walk.
    details:
      Wants: hard coal
      Sign: soot on the upstairs windows
      Trick: It whistles, and you are deaf for the scene.
      Weakness: It must stop for a red signal.
      Bring: a red flannel shirt
  - name: Straw Marshal
    hp: 8
    armor: 1
    damage: d6+1
    text: A scarecrow with a tin star and a very fast draw.
    details:
      Wants: secondhand trousers
      Sign: loose straw and fainted crows
      Trick: It shoots the weapon out of your hand.
      Weakness: It is in mortal terror of goats.
      Bring: the loan of a goat
  - name: Mourning Moth
    hp: 6
    damage: d6+2
    text: A moth as wide as a church door, with a sad human face on each wing.
    details:
      Wants: wool blankets
      Sign: silver dust around the lamps
      Trick: Its dust makes you forget why you came.
      Weakness: It will follow a bright light anywhere.
      Bring: a magnesium flare
