# The giants are at table when the doors open, with rocks to hand.
name: The giants' hall
surprise: none
distance: 70
ceiling: 30

sides:
  Champions: parties/champions.yaml
  Giants:
    - {name: Chief, monster: frost giant, hp: 65, leader: yes}
    - 8 hill giants
    - 3 ogres
