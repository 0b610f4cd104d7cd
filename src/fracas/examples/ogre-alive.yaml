# The ogre is wanted alive. Round 1 shows why nobody can overbear nine feet of him: `fracas odds ogre-alive Hild Ogre`
# says the same. After it the nimble go on grappling, and the rest use the flat of the blade.
name: Taking the ogre alive
surprise: none
distance: melee

sides:
  Company:
    - {name: Hild, class: fighter, level: 5, hp: 38, sex: female, str: 17, dex: 12, con: 15,
       weapon: long sword +1, weapons: [dagger], armour: plate mail, shield: yes,
       tactics: take prisoners}
    - {name: Borin, class: fighter, level: 4, hp: 33, race: dwarf, str: 18/30, con: 16,
       weapon: battle axe, weapons: [silver dagger], armour: chain mail, shield: yes,
       tactics: take prisoners}
    - {name: Tamsin, class: ranger, level: 3, hp: 25, sex: female, str: 15, dex: 16,
       weapon: long sword, weapons: [long bow], armour: studded leather,
       tactics: grapple}
    - {name: Oswin, class: cleric, level: 5, hp: 27, str: 14, wis: 16,
       weapon: mace +1, armour: banded mail, shield: yes,
       tactics: take prisoners}
    - {name: Pike, class: thief, level: 4, hp: 16, dex: 17,
       weapon: short sword, weapons: [sling], armour: leather,
       tactics: grapple}
    - {name: Wren, class: magic-user, level: 5, hp: 13, sex: female, dex: 15, int: 17,
       weapon: dagger, weapons: [6 darts],
       tactics: wait}
  Ogre:
    - {monster: ogre, hp: 24}

rounds:
  - declare:
      Hild: overbear Ogre
      Borin: overbear Ogre
      Oswin: grapple Ogre
