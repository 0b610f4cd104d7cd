# The example of melee on DMG 71, with the book's rolls. Party A surprises party B, 10 ft away.
#
# The book gives hit points only for Arlanni and Balto, and no initiative dice; the rest are ours. Its corridor is left
# out, because all four of party B reach the front rank. Abner has the three missiles of his level, where the book gives
# him two, and Blastum casts one spell and stands still to do it. After round 1 the tactics and the seed take over.
name: The DMG's example of melee
rulings: {death-threshold: exactly-zero}
distance: 10

sides:
  Party A:
    - {name: Aggro, class: fighter, level: 4, hp: 28, weapon: hand axe +1, armour: plate mail, shield: yes}
    - {name: Abner, class: magic-user, level: 5, hp: 13, weapon: dagger, spells: [magic missile], items: [scroll of web]}
    - {name: Arkayn, class: cleric, level: 4, hp: 20, weapon: mace, armour: scale mail, shield: yes, spells: [command]}
    - {name: Arlanni, class: thief, level: 2, hp: 8, sex: female, weapon: sling, weapons: [short sword], armour: leather}
  Party B:
    - {name: Balto, class: monk, hp: 4, dex: 16, weapon: staff}
    - name: Gutboy
      race: dwarf
      class: fighter
      level: 6
      hp: 44
      str: 17
      con: 16
      weapon: hammer
      armour: splint mail
      shield: +2
      leader: yes
    - {name: Barjin, race: half-elf, class: fighter/magic-user, level: 4/5, hp: 20, weapon: long sword}
    - {name: Blastum, class: magic-user, level: 4, hp: 11, weapon: dagger, spells: [shocking grasp]}

rounds:
  - segments:
      - declare:
          Arlanni: shoot Blastum
          Aggro: strike Balto
          Arkayn: cast command at Gutboy
          Abner: cast magic missile at Gutboy
      - declare: {Party A: wait, Balto: wait}
    declare:
      Balto: strike Aggro
      Gutboy: strike Arkayn
      Barjin: strike Arkayn
      Blastum: cast shocking grasp at Arlanni
      Aggro: strike Balto
      Arkayn: strike Gutboy
      Arlanni: draw short sword
      Abner: read scroll of web at Gutboy, Barjin, Blastum and Arkayn
    dice:
      Party A: 4 1          # surprise, then initiative
      Party B: 2 2
      Arlanni: 5
      Aggro: 14 1 12 4
      Abner: 1 1 1
      Arkayn: 7 3           # his blow, and his save against the web
      Balto: 19
      Gutboy: 17 12 3 18    # a save, his blow and its damage, a save
      Barjin: 13 6 4
      Blastum: 16 6 5
