"""How the bestiary's fliers fly (DMG 50-52)."""

from fracas.books.tables import rows
from fracas.books.tags import Tag


def flight_of(name: str, size: str, rate: int, manoeuvre: str = "") -> tuple[Tag, ...]:
    """One that is not listed is winged, and clumsy if large (ruling flier-class). A vampire flies only as a bat."""
    usual = {"class": "e" if size == "L" else "c", "wings": "bare"}
    row = next((row for row in rows("fliers") if row["name"] == name), usual)
    arguments = (("rate", str(rate)), ("class", manoeuvre or row["class"]), ("wings", row["wings"]))
    return (Tag("fly", arguments),) if row["class"] and rate else ()
