# yaml-language-server: $schema=../../schemas/tables.json
# The spells. To add one, add two lines at the end:
#   - name: Dust Devil
#     text: Raise a whirlwind that blinds everyone in it but you.
# "brief" is the shorter wording on the GM screen.

- name: Charm
  text: >
    Sway someone's emotions, subtly. You can plant a suggestion too, so long as it does not go
    against their fundamental nature.
  brief: Sway emotions, or plant a suggestion that is not against their nature.
- name: Shapeshift
  text: >
    Take one chosen second form for a scene[[+]], with all its natural abilities. It may be an animal,
    like a raven or a bear, or something stranger, like mist or fire. Natural weapons do
    [[Shapeshift.damage]] damage. You may learn more forms in play.
  brief: One second form and its abilities, for a scene. Natural weapons do [[Shapeshift.damage]].
  damage: d6
  attack: Natural weapons
  skill: Toughness # claws are melee, though the spell is cast with Eeriness
  then:
    - {write: Form, from: "[[forms]]"}
  addition: A shape lasts a scene.
- name: Divination
  text: >
    Scry the future, the present and the past by one chosen method: tarot, runes, dust on the wind.
  brief: Scry future, present and past by one method.
  then:
    - {write: Method, from: "[[methods]]"}
- name: Conjuration
  text: >
    Summon the forces of your theme for one mission, after which they vanish. They do d6 damage and
    fight until they are out of HP, of which they have 1. Each 1d6 of your own HP that you burn while
    summoning buys +1 armor, +1d6 HP or +1 damage; describe the creature to match.
    One summons at a time.[[+]]
  brief: >
    One summons, one mission: 1 HP, d6 damage. Each 1d6 HP burned buys +1 armor, +1d6 HP or +1 damage.
  then:
    - write: Calls up
      formula: detail('themes', 'Summons') or 'A creature of ' ~ detail('themes', 'name')
      later: yes # the theme comes after the spell
  addition: One summons at a time.
- name: Mystic Ward
  text: >
    Ward a thing or a person against one danger, named at each casting: unwanted attention,
    trespassers, bullets. In combat it gives one combatant +1 armor. One ward at a time, and it
    lasts a scene.[[+]]
  brief: One ward against one named danger, for a scene. In combat, +1 armor.
  addition: One ward at a time, and it lasts a scene.
- name: Resurgence
  text: >
    Heal an ally 1d6 HP and cure most ailments. As a side effect it purifies things, and enhances
    their true nature.
  brief: Heal an ally 1d6 and cure most ailments. Purifies and enhances true natures.
