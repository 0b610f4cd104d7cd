# The company of the other examples, some years on.
- {name: Hild, class: fighter, level: 11, hp: 82, sex: female, alignment: lawful good, str: 17, dex: 12, con: 15,
   weapon: frost brand, weapons: [long bow +1], armour: plate mail +2, shield: +2,
   items: [gauntlets of ogre power, 20 arrows, potion of extra-healing]}
- {name: Borin, class: fighter, level: 9, hp: 74, race: dwarf, alignment: lawful neutral, str: 18/30, con: 16,
   weapon: dwarven thrower, weapons: [battle axe +2], armour: plate mail +1, shield: +1,
   items: [ring of fire resistance, potion of healing]}
- {name: Tamsin, class: ranger, level: 9, hp: 63, sex: female, alignment: neutral good, str: 15, dex: 16,
   weapon: long bow +1, weapons: [giant slayer], armour: chain mail +3, spells: [faerie fire, magic missile],
   items: [20 arrows, 8 arrows +2, cloak of displacement]}
- {name: Oswin, class: cleric, level: 10, hp: 54, alignment: lawful good, str: 14, wis: 16,
   weapon: staff of striking (18 charges), weapons: [mace +2], armour: plate mail +2,
   spells: [bless, command, cure light wounds x4, hold person x3, silence, resist fire, spiritual hammer,
            prayer, dispel magic x2, cure serious wounds x2, neutralize poison, flame strike, cure critical wounds],
   items: [ring of free action]}
- {name: Pike, class: thief, level: 11, hp: 42, alignment: neutral, dex: 17,
   weapon: short sword +2, weapons: [sling of seeking], armour: leather +2,
   items: [boots of speed, cloak of elvenkind, potion of healing]}
- {name: Wren, class: magic-user, level: 10, hp: 29, sex: female, alignment: neutral good, dex: 15, int: 17,
   weapon: dagger +2, weapons: [6 darts],
   spells: [magic missile x3, shield, mirror image, web, stinking cloud, ray of enfeeblement,
            fireball, lightning bolt, slow, ice storm, confusion, cone of cold, hold monster],
   items: [bracers of defence AC 4, ring of protection +2, wand of frost (24 charges), brooch of shielding]}
