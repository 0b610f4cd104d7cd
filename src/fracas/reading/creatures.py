"""The bestiary's creatures, for the magic that brings them into a fight or takes their shapes."""

from functools import lru_cache

from fracas.model.sheet import Sheet
from fracas.reading import combatants


@lru_cache(maxsize=512)
def creature(name: str, hit_dice: int = 0) -> Sheet:
    """As an encounter would have it. With no `hit_dice` it has its usual ones."""
    entry = combatants.from_mapping({"monster": name} | ({"hd": str(hit_dice)} if hit_dice else {}))
    return entry.sheets[0]
