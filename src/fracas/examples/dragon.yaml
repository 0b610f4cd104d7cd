# With the sky above it, a dragon breathes from the air before it comes to blows.
name: The dragon on the moor
place: outdoors
surprise: none
distance: 80

sides:
  Champions: parties/champions.yaml
  Dragon:
    - {name: Dragon, monster: red dragon, hd: 11, age: old, altitude: 60}
