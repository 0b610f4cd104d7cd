"""Reads stat blocks as modules, monster books, character sheets and plain prose give them.

Text is tidied, cut into tokens, and parted into one passage a creature. Each passage then fills a draft,
and the tokens that nothing used are reported as unread.
"""

from fracas.model.encounter import MOST_FIGURES, TOO_MANY
from fracas.model.errors import BadInput, Problem
from fracas.reading.text.statblocks.block import Block, finished
from fracas.reading.text.statblocks.fields import drafted
from fracas.reading.text.statblocks.passages import passages
from fracas.reading.text.statblocks.tidying import tidied
from fracas.reading.text.statblocks.tokens import scan

__all__ = ["MOST_CHARACTERS", "Block", "read"]

MOST_CHARACTERS = 1_000_000


def read(text: str) -> list[Block]:
    """Every stat block in the text; none, if it holds none. Raises BadInput only past the limits.

    >>> read("3 Orcs (AC 6; hp 7, 5, 4)")[0].mapping
    {'name': 'Orc', 'count': '3', 'monster': 'orc', 'ac': '6', 'hp': ['7', '5', '4']}
    """
    if len(text) > MOST_CHARACTERS:
        raise BadInput("The text is longer than 1 MB, the limit for stat blocks. Paste only this fight's part.")
    blocks = []
    figures = 0
    for passage in passages(scan(tidied(text))):
        draft = drafted(passage)
        blocks.append(finished(draft))
        figures += draft.figures
        if figures > MOST_FIGURES:
            raise BadInput([Problem(TOO_MANY, line=blocks[-1].line)])
    return blocks
