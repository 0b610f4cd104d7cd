# Its great eye stills magic before it, and the small ones do the killing.
name: The beholder's vault
surprise: none
distance: 50
ceiling: 20

sides:
  Champions: parties/champions.yaml
  Beholder:
    - beholder
