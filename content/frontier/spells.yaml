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
    Summon the forces of your theme for one mission, after which they vanish. They do
    [[numbers.summons damage]] damage and fight until they are out of HP, of which they have
    [[numbers.summons hp]]. Each [[numbers.summons burn]] of your own HP that you burn while summoning buys
    +[[numbers.summons boost]] armor, +[[numbers.summons burn]] HP or +[[numbers.summons boost]] damage;
    describe the creature to match.
    One summons at a time.[[+]]
  brief: >
    One summons, one mission: [[numbers.summons hp]] HP, [[numbers.summons damage]] damage.
    Each [[numbers.summons burn]] HP burned buys +[[numbers.summons boost]] armor,
    +[[numbers.summons burn]] HP or +[[numbers.summons boost]] damage.
  then:
    - write: Calls up
      formula: detail('themes', 'Summons') or 'A creature of ' ~ detail('themes', 'name')
      later: yes # the theme comes after the spell
  addition: One summons at a time.
- name: Mystic Ward
  text: >
    Ward a thing or a person against one danger, named at each casting: unwanted attention,
    trespassers, bullets. In combat it gives one combatant +[[numbers.ward armor]] armor. One ward at a time, and it
    lasts a scene.[[+]]
  brief: One ward against one named danger, for a scene. In combat, +[[numbers.ward armor]] armor.
  addition: One ward at a time, and it lasts a scene.
- name: Resurgence
  text: >
    Heal an ally [[numbers.spell healing]] HP and cure most ailments. As a side effect it purifies things, and enhances
    their true nature.
  brief: Heal an ally [[numbers.spell healing]] and cure most ailments. Purifies and enhances true natures.
