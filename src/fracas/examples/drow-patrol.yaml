# Drow resist magic, and their hand crossbows bring sleep.
name: The drow patrol
surprise: none
distance: 50
ceiling: 30

sides:
  Champions: parties/champions.yaml
  Drow:
    - {name: Priestess, monster: drow, class: cleric, level: 7, leader: yes}
    - {name: Captain, monster: drow, class: fighter, level: 6}
    - {name: Mage, monster: drow, class: magic-user, level: 6}
    - {monster: drow, count: 8}
