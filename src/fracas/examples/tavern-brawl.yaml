# Fists only. Nobody wears armour or draws a weapon, so most of the damage is temporary.
name: A brawl at the Drowned Rat
surprise: none
distance: melee

sides:
  Company:
    - {name: Hild, class: fighter, level: 5, hp: 38, sex: female, str: 17, dex: 12, con: 15,
       weapon: none, weapons: [long sword +1, dagger],
       tactics: weaponless}
    - {name: Borin, class: fighter, level: 4, hp: 33, race: dwarf, str: 18/30, con: 16,
       weapon: none, weapons: [battle axe, silver dagger],
       tactics: weaponless}
    - {name: Tamsin, class: ranger, level: 3, hp: 25, sex: female, str: 15, dex: 16,
       weapon: none, weapons: [long bow, long sword],
       tactics: weaponless}
    - {name: Oswin, class: cleric, level: 5, hp: 27, str: 14, wis: 16,
       weapon: none, weapons: [mace +1],
       tactics: weaponless}
    - {name: Pike, class: thief, level: 4, hp: 16, dex: 17,
       weapon: none, weapons: [short sword, sling],
       tactics: weaponless}
    - {name: Wren, class: magic-user, level: 5, hp: 13, sex: female, dex: 15, int: 17,
       weapon: none, weapons: [dagger, 6 darts],
       tactics: weaponless}
  Bargemen:
    - {name: Big Col, class: fighter, level: 3, hp: 24, str: 17, height: 76, weight: 240, leader: yes, tactics: weaponless}
    - {name: Bargeman, count: 8, level: 0, hp: 6, str: 14, tactics: weaponless}
