# A troll's wounds close again, all but those of fire and acid.
name: The troll under the bridge
surprise: none
distance: 30

sides:
  Company:
    - {name: Hild, class: fighter, level: 5, hp: 38, sex: female, str: 17, dex: 12, con: 15,
       weapon: long sword +1, weapons: [dagger], armour: plate mail, shield: yes}
    - {name: Borin, class: fighter, level: 4, hp: 33, race: dwarf, str: 18/30, con: 16,
       weapon: battle axe, weapons: [silver dagger], armour: chain mail, shield: yes}
    - {name: Tamsin, class: ranger, level: 3, hp: 25, sex: female, str: 15, dex: 16,
       weapon: long bow, weapons: [long sword], armour: studded leather}
    - {name: Oswin, class: cleric, level: 5, hp: 27, str: 14, wis: 16,
       weapon: mace +1, armour: banded mail, shield: yes,
       spells: [bless, command, cure light wounds x3, hold person x2, silence, prayer],
       items: [2 holy water]}
    - {name: Pike, class: thief, level: 4, hp: 16, dex: 17,
       weapon: short sword, weapons: [sling], armour: leather,
       items: [4 oil, potion of healing]}
    - {name: Wren, class: magic-user, level: 5, hp: 13, sex: female, dex: 15, int: 17,
       weapon: dagger, weapons: [6 darts],
       spells: [sleep, magic missile x2, burning hands, web, mirror image, fireball],
       items: [2 oil]}
  Troll:
    - {monster: troll, hp: 40}

rounds:
  - declare:
      Pike: throw oil at Troll
      Wren: throw oil at Troll
