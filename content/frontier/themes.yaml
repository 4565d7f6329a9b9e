# yaml-language-server: $schema=../../schemas/tables.json
# Where magic comes from. To add a theme, add it at the end:
#   - name: Rust and rail
#     text: Iron remembers every mile.
#     details:
#       Casting: A whistle blows, a long way off.
#       Summons: A mule of boiler plate.
#       Mishaps:
#         - Every buckle you own rusts shut.
#         - Tracks appear, and something is due on them.
# Only the name is needed. The dice, book, index, screen and pregens all follow.
# Conjuration calls up the Summons. The Mishaps get a die, however many there are.
# For an emblem, save a picture as art/cards/rust-and-rail.png. Without one it gets its initial.

- name: Blue astral fire
  text: The cold flame that burns between the stars, and has noticed you.
  details:
    Casting: Blue fire runs along your fingers and every shadow points at you.
    Summons: A long-legged hound of starlight and blue flame.
    Mishaps:
      - Something of yours burns to ash.
      - You glow until dawn, visible for miles.
      - A star starts coming closer.
- name: The wilderness beyond the road
  text: The country that was never mapped, and would like to keep it that way.
  details:
    Casting: Grass breaks through the floor and the air smells of sage.
    Summons: An elk of root and thorn, with moss for eyes.
    Mishaps:
      - The way back is gone.
      - Tame animals turn wild around you.
      - You lose your words for an hour.
- name: Bad weather
  text: A storm has followed you since childhood. Sometimes it takes requests.
  details:
    Casting: Ears pop, hats fly, and thunder answers when you speak.
    Summons: A bull-shaped squall with lightning for horns.
    Mishaps:
      - A downpour soaks the powder.
      - Lightning picks the tallest friend.
      - The wind carries your secret to town.
- name: The frozen tundra
  text: You walked out of a winter that should have kept you. Some of it came along.
  details:
    Casting: Your breath smokes, frost ferns spread, and all sound is muffled.
    Summons: A white wolf of packed snow that leaves no tracks.
    Mishaps:
      - Your fingers go numb and clumsy.
      - Every fire nearby goes out.
      - One warm memory freezes over.
- name: The night
  text: Older than the sun, and kinder to people with something to hide.
  details:
    Casting: Lamps shrink to sparks and stars show in your eyes.
    Summons: A cloud of black moths in the outline of a rider.
    Mishaps:
      - Daylight blinds you for a while.
      - Your shadow runs its own errand.
      - A friend falls asleep, right now.
- name: The Draconica Grimoires
  text: Books dictated by dragons. You read a few pages, and they read you.
  details:
    Casting: You recite in a voice too big for you, and smoke curls from the words.
    Summons: A wyrm of scorched pages and red-hot letters.
    Mishaps:
      - You must have the nearest gold.
      - Scales creep up one arm.
      - Another reader learns where you are.
- name: The last train
  addition: yes
  text: It runs at midnight on tracks nobody laid. You hold an unpunched ticket.
  details:
    Casting: A far whistle, a smell of coal, and gravel dancing on the ground.
    Summons: A brakeman made of steam, swinging a red lantern.
    Mishaps:
      - The spell arrives, but late.
      - A dead passenger steps off here.
      - The conductor wants his fare.
- name: The devil's card game
  addition: yes
  text: You won a hand against a polite stranger. The game has not ended.
  details:
    Casting: A card appears in your fingers and burns from one corner.
    Summons: The jack of spades, life-size and thin as paper.
    Mishaps:
      - A friend's luck pays for yours.
      - You cannot refuse the next bet.
      - The stranger raises the stakes.
- name: Bones of the old sea
  addition: yes
  text: This desert was an ocean once, and on still days it forgets that it left.
  details:
    Casting: Light ripples green, hair floats, and everyone tastes salt.
    Summons: A fossil shark that swims through sand and stone.
    Mishaps:
      - You cough up seawater.
      - Every canteen turns to brine.
      - An unseen tide drags everyone.
- name: The singing wire
  addition: yes
  text: Something lives in the telegraph. It knows everybody's business, and it likes you.
  details:
    Casting: Your teeth click out a code and sparks hop between buttons.
    Summons: A coyote of knotted copper wire, humming.
    Mishaps:
      - Your thoughts go out to all in sight.
      - Nearby iron leaps at you.
      - The spell reaches the wrong address.
- name: Ghost towns
  addition: yes
  text: Every dead town wants one more citizen. Until then, they are good neighbors.
  details:
    Casting: A piano plays somewhere, and pale storefronts rise around you.
    Summons: A posse of empty dusters, tin stars still shining.
    Mishaps:
      - The living forget your name.
      - Something sturdy ages a century.
      - A ghost calls in a favor.
- name: High noon
  addition: yes
  text: The one still moment when nothing casts a shadow and nobody can lie.
  details:
    Casting: Clocks strike twelve, the air shimmers, and the world holds its breath.
    Summons: A gunfighter of white glare, too bright to aim at.
    Mishaps:
      - You blurt out the plain truth.
      - Sunstroke drops you to your knees.
      - Someone calls you out, by name.
