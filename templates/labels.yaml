# Every word that the templates print. A game's own labels.yaml replaces any of them.
# Keep the {blanks} as they are.

# Words used everywhere
quotes: “”‘’
name: Name
level: Level
or: or
stat: stat
hp: HP
armor: Armor
damage: Damage
uses: Uses
slots: Slots
slots_0: Slots 0
slots_2: Slots 2
slots_3: Slots 3
comes_with: Comes with {entries}
rolled_on: "{count} rolled on {table}"
chosen_from: "{count} chosen from {table}"
price: Price
keep_highest: keep highest
keep_lowest: keep lowest
best_of: highest of {dice}
worst_of: lowest of {dice}
count_face: count {face}s
count_faces: count {faces}
stat_die: "{stat} die"
die_steps: "{number} die size"
die_letter: d
roll_again: Roll again
your_choice: Your choice
nothing: Nothing
roll_on: Roll on
roll_plus: "{dice} + {stat}"
roll_under: "{dice} ≤ {stat}"
at_or_under: At or under
over: Over
under: Under
at_or_over: At or over
exploding: Exploding dice
exploding_text: When a die marked ! shows its top number, roll it again and add.
fate_die_text: A die with two plus, two minus and two blank sides.
no_dice: No dice
no_dice_text: Roll {dice}.
no_dice_natural: “{natural}” does not count.
continued: continued
notes: Notes

# The book
book: Rulebook
contents: Contents
chapter: Chapter {number}
page: p.
rules: Rules
making_a_character: Making a character
already_chosen: "Chosen: {name}."
gaining_a_level: Gaining a level
more_tables: Tables
see: See {tables}.
variants: Optional rules
rulings_and_additions: Rulings and Additions
appendix_intro: Where the original game was unclear there is a ruling, and where it needed more there is an addition. Overrule any of them freely.
rulings: Rulings
additions: Additions
wholly_ours: Added from start to finish
addition_sign: †
addition_key: "{sign} marks what was added to the original game."
index: Index
articles: the, a, an
alphabet: a b c d e f g h i j k l m n o p q r s t u v w x y z
credits: Credits
version: Version {version}
die_face: a die showing {number}
odds_of: "Odds: {check}"
odds_plain: Plain roll
odds_unit: Chances in 100.
step_roll: Roll {dice} for {target}.
step_add: Add {amount} to {target}.
step_die: Raise {target} by {amount} die size.
step_assign: Share out {numbers} among your stats.
step_swap: You may swap two stats.
step_pick: Roll on {table}.
step_find: Find your row of {table} by {numbers}.
step_take: Take its {columns}.
step_choose: Choose from {table}, or roll.
step_give: Take {entries}.
step_write: Write down your {label}.
each_stat: each stat
any_stat: a stat of your choice
random_stat: a random stat

# The booklet
booklet: Booklet
booklet_printing: Print both sides at actual size, flipping on the short edge. Fold in half and staple the fold.
booklet_fronts: Booklet, fronts
booklet_backs: Booklet, backs
booklet_one_sided: Try booklet-test.pdf first. Then print the fronts at actual size, put them back in as it shows, and print the backs.
printer_test: Printer test
printer_test_top: This edge is the top
printer_test_front: Front of sheet {sheet}
printer_test_front_text: |
  Print only pages 1 and 2 of this file. Take both sheets out together, and put them back in with a blank side ready.

  **Note how you turned them**, and which way the arrow points. Then print pages 3 and 4.
printer_test_back: Back of sheet {sheet}
printer_test_back_text: |
  Turn this sheet over like a page of a book. The other side should say **Front of sheet {sheet}**, with its arrow at the top too.
  If it does, turn the booklet's stack just as you turned this one.

  **Both are printed on one side?** Put the stack in the other side up.

  **The arrows point opposite ways?** Put its other end in first.

  **The numbers differ?** Print the backs with "reverse order" ticked.
our_map: Our Map
our_party: Our Party
player: Player

# Sheets
sheet: Character sheet
pregens: Ready-made characters
roster: The GM’s roster
gm_only: For the GM only
attacks: Attacks
attack_roll: Roll
gear: Gear
creatures: Companions
features: Abilities
condition: Condition
conditions: Conditions
usually: usually {number}
current: Now
maximum: Max
portrait: Portrait
choose: Choose {number}
roll_for: Roll {number}
modifier: Modifier
rank: Rank
no_rank: Untrained
slots_used: "{used} of {limit} slots"
overloaded: overloaded
left_behind: Left behind
at_most: at most {number}
score: score
rounded_down: "{sum}, rounded down"
seed: Seed {seed}
number: No.
variant: "Variant: {names}"

# The screen and the cards
screen: GM screen
players_side: The players’ side
features_and_gear: Abilities and gear
cards: Cards
cards_single: Print at actual size, and cut along the marks.
cards_double: Print both sides at actual size, flipping on the short edge. Cut along the marks.

# The pack
pack: Everything for the first session
pack_party: Everything for the next session
pack_inside: What is inside
pack_printing: How to print it
pack_printing_text: Print on {paper} paper, one-sided, at actual size. Black and white is fine. The screen and any cards lie sideways, and are best on heavy paper.
pack_later_printing_text: Print on {paper} paper, one-sided, at actual size. Black and white is fine.
pack_bring: What to bring
pack_bring_text: Dice, and a pencil for everyone.
pack_for_players: to hand out
pack_for_gm: for the GM
pack_advice: Running for a newcomer
primer: Never played before?
primer_text: This game is a conversation. The game master describes the world, and you say what your character does. When it could go wrong, you roll.
blank_sheets: Blank sheets
adventure: Adventure
handout: Handout
handouts: Handouts
handout_apart: Printed apart, after these pages.
not_on_handout: Not on the handout
poster: Poster
letter: Letter
telegram: Telegram
newspaper: Newspaper
map: Map
table: Table
gm: The GM’s notes
fight: "Party of {players} against {foes}: win\u00a0{wins}% · one\u00a0drops\u00a0{drops}% · rounds\u00a0{rounds}"
our_addition: This adventure is an addition to the original game.
read_aloud: Read aloud
not_read_aloud: For the GM
map_alt: A map of the places, numbered as in the text.
places: Places
people: People
foes: Foes
countdown: Countdown
endings: Endings
reward: Reward

# Questions on the terminal
ask_raise: Add {amount} to which stat?
ask_assign: Which stat gets {amount}?
ask_leave: That is too much to carry. Leave what behind?
ask_swap: Swap which stat?
ask_swap_with: With which? (The same one swaps nothing.)

# The site
site_menu: Main menu
site_skip: Skip to the text
site_characters: Characters
changes: What has changed
changes_since: "{title}, since the edition “{edition}”"
changes_changed: Changed
changes_new: New
changes_gone: Gone
changes_was: Before
changes_now: Now
changes_renamed: was {name}
changes_none: No rule has changed.
changes_boxes: "Boxes: {count}"
changes_print: Print again
changes_pages: Pages of the book
changes_sheets: Sheets
changes_blank: the blank sheet
changes_no_reprints: none
site_downloads: Downloads
site_search: Search
site_read: Read the rules
site_pick: Pick a character
site_print: Print the game
site_turn: Turn the page
site_previous: Previous
site_next: Next
site_search_for: Look for a rule, a thing or a name.
site_found: "Found: {count}"
site_guessed: "No word is spelt that way. The nearest: {count}"
site_word_endings: s es ies ed ied ing ings er ers ly ion ions ying/ie
site_small_words: a about am an and any are at be by can could do does for from get happen happens how i if in is it less many me more much my of on or rule rules should that the there this to up what when where which who why with work works you your
site_nothing: Nothing found. Try a shorter word, or the index below.
site_characters_text: Pick one and play. Tap a box to tick it.
site_every_sheet: On every sheet
site_everyone: All characters
site_claim: This is my character
site_mine: My character
site_return: Back to {name}
site_out_of: of {number}
site_saved: Your ticks, numbers and notes stay in this browser.
site_not_saved: Your changes are not being kept, because this browser’s storage is full or turned off. Copy your marks before you leave this page.
site_copy: Copy my marks
site_copied: Copied. Paste it in a message to your GM.
site_not_copied: Copy this, and send it to your GM.
site_changes: "{name}: marks for the GM"
site_no_changes: Nothing has changed.
site_set_aside: The sheet has changed since you made these marks.
site_earlier: You have marks for an earlier {name}, who is no longer on this site.
site_show: Show them
site_put_back: Put back
site_forget: Forget
site_reset: Start afresh
site_reset_question: Put every box and number back as it was printed, and erase your notes and all else that you wrote for this character?
site_downloads_text: Print at actual size. Black and white is fine.
site_about_book: The whole book, a page at a time.
site_about_pregens: A sheet for each.
site_about_sheet: Blank, for making your own.
site_pdf: PDF, {size} kB
