# yaml-language-server: $schema=../../schemas/tables.json
# What a pregen picks where the rules say "you choose". This file has seven lists.
# To add a choice, add a line under the name of its list, such as this under forms:
#   - Armadillo

forms:
  - Raven
  - Bear
  - Coyote
  - Cougar
  - Rattlesnake
  - Mustang
  - Bison
  - Barn owl
  - Jackrabbit
  - Mist
  - Fire
  - Dust devil

methods:
  - Tarot cards
  - Runes
  - Dust on the wind
  - Coffee grounds
  - Campfire smoke
  - Circling buzzards

senses:
  - Sight
  - Hearing
  - Smell
  - Touch
  - Taste
  - Balance

subjects:
  - Desert plants
  - Frontier law
  - Locks and safes
  - Ghosts
  - Mines and minerals
  - Horses
  - The stars
  - Famous outlaws
  - Explosives
  - Weather lore
  - Dead languages
  - Good manners

enemies:
  - Ione Crake, the outlaw
  - Marshal Teague
  - Your own twin
  - A one-eared cougar
  - The Reverend Slake
  - A man with no shadow

bearings:
  - The nearest fresh water
  - Home
  - The biggest liar in sight
  - Whoever needs you most
  - Buried silver
  - Trouble

objects:
  - A pocket watch
  - A tin cup
  - A silver dollar
  - A horseshoe
  - A shaving mirror
  - A deputy's star
  - A rag doll
  - A door key
  - A clay pipe
  - A left glove
  - A harness bell
  - A thimble
