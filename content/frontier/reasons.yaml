# yaml-language-server: $schema=../../schemas/tables.json
# Why a rider rides. To add one, add a line at the end:
#   - To return a borrowed shovel

- To find a lost sister
- To outrun a debt
- To deliver a dead man's letter
- To see the ocean, once
- To buy back the family farm
- To clear a name
- To map what nobody has
- To get ahead of a prophecy
- To return something stolen
- To find out who is in your grave
- To be in a song
- To make up for one bad night
- To catch a dreamed-of horse
- To keep a promise to a ghost
- To find a town worth a stop
- To learn who sends the money
- To get even
- To see what is over that hill
