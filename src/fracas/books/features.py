"""What classes and races bring to a fight, as rows of effects."""

from functools import cache

from fracas.books.tables import rows
from fracas.books.tags import Origin, Tag, tags


@cache
def features(who: str, level: int, sex: str = "male", evil: bool = False) -> tuple[tuple[Tag, Origin], ...]:
    """Those of a class or race that it has by this level."""
    return tuple(
        (tag, Origin(row["name"], row["source"], level))
        for row in rows("features")
        if row["who"] == who and int(row["level"]) <= level and row["only"] in ("", sex, "evil" if evil else "not evil")
        for tag in tags(row["effect"])
    )


def described(who: str) -> list[tuple[int, str, str]]:
    """Each feature's level, what it does in words, and its source."""
    found = (row for row in rows("features") if row["who"] == who)
    worded = (
        (int(row["level"]), row["says"] + f" (if {row['only']})" * bool(row["only"]), row["source"]) for row in found
    )
    return sorted(worded, key=lambda feature: feature[0])
