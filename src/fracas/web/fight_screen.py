"""The referee's screen, as HTML. It knows nothing of requests or of where the fight is kept."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple

from fracas.live.play.live_fight import LiveFight
from fracas.live.play.overrules import BONUSES
from fracas.live.play.record import Refusal
from fracas.live.referee import commands, decrees, handed_over, naming
from fracas.live.views import prospects, roster
from fracas.model import conditions
from fracas.model.declarations import AIMED
from fracas.model.orders import MANNERS
from fracas.narration import rolls
from fracas.narration.formats import preface
from fracas.narration.passages import Line, Passage
from fracas.reading.combatants import describe
from fracas.reading.declarations import grammar
from fracas.reading.declarations.cast import Cast
from fracas.web.drawing import drawn

Json = dict[str, Any]

_MOST_LINES = 60
_LONG_RUN = 4
_MOST_TURNS = 30
_MOST_FOES = 60


class Shown(NamedTuple):
    """A fight at one revision, and what is wrong with its saving."""

    live: LiveFight
    revision: str = ""
    warning: str = ""


class Part(NamedTuple):
    """A round or a surprise segment in the log. Each passage comes with an id that it keeps from step to step."""

    heading: str
    passages: list[tuple[str, Passage]]


def page(name: str, shown: Shown, notice: str, players_link: str) -> str:
    setup = shown.live.record.setup
    return drawn(
        "fight.html",
        name=name,
        title=setup.title,
        preface=preface(setup.rulings, setup.seed),
        screen=screen(name, shown),
        notice=notice,
        help=commands.HELP,
        players_link=players_link,
    )


def screen(name: str, shown: Shown, opened: Sequence[int] = ()) -> Json:
    """`opened` are the large groups that are showing their members."""
    live, revision, warning = shown
    question, last = live.question, live.last_step
    turns = list(roster.order(live))
    first = max(sum(turn.state == "done" for turn in turns) - 2, 0) if len(turns) > _MOST_TURNS else 0
    sources = rolls.parts(question.request) if question.request else []
    log = _latest(live)
    parts = {
        "question": drawn(
            "question.html",
            question=question,
            act=live.replay.act,
            sources=sources,
            latest=next((passage.brief for part in log for _, passage in part.passages if passage.brief), ""),
        ),
        "handed": drawn("handed.html", handed=[one.text for one in handed_over.matters(live)]),
        "answers": drawn("answers.html", question=question, name=name),
        "roster": drawn("roster.html", sides=roster.roster(live), now=question.who, opened=opened),
        "order": drawn("order.html", turns=turns[first : first + _MOST_TURNS], first=first, all=len(turns)),
        "log": drawn("log.html", parts=log, name=name),
    }
    return {
        "revision": revision,
        "kind": question.kind,
        "moment": live.moment,
        "undo": last.said if last else "",
        "warning": warning,
        "parts": parts,
    }


def _parts(live: LiveFight) -> Iterator[Part]:
    """The latest first."""
    for back, passages in enumerate(live.rounds()):
        parts = [Part("The sides meet" if not passages or not passages[0].round else "", [])]
        for place, passage in enumerate(passages):
            if passage.kind == "heading":
                parts.append(Part(passage.text, []))
            elif passage.kind != "roster":
                parts[-1].passages.append((f"p{len(live.record.chapters) - back}-{place}", passage))
        yield from (part for part in reversed(parts) if part.passages)


def _condensed(passages: Iterable[tuple[str, Passage]]) -> Iterator[tuple[str, Passage]]:
    """A long run of small things, such as a host's morale holding, is one line that opens."""
    for small, run in groupby(passages, key=lambda entry: not entry[1].brief):
        if not small:
            yield from run
        elif len(entries := list(run)) < _LONG_RUN:
            yield from entries
        else:
            lines = [Line(one.text, "".join(line.working for line in one.lines)) for _, one in reversed(entries)]
            key, first = entries[-1]
            yield (
                key,
                Passage("note", first.round, f"{first.text.rstrip('.')}. And {len(lines) - 1} more.", lines=lines),
            )


def _latest(live: LiveFight) -> list[Part]:
    found, room_left = [], _MOST_LINES
    for heading, passages in _parts(live):
        found.append(Part(heading, list(islice(_condensed(reversed(passages)), room_left))))
        room_left -= len(found[-1].passages)
        if room_left <= 0:
            break
    return found


def whole_log(name: str, live: LiveFight) -> str:
    return drawn("whole-log.html", name=name, title=live.record.setup.title, parts=list(_parts(live))[::-1])


def figure(live: LiveFight, named: str) -> Json:
    who, _ = naming.required(named, Cast.of(live.fight), "#1")
    first = live.fight.figures[who[0]]
    html = drawn(
        "figure.html",
        who=naming.numbers(who),
        names=naming.names(live.fight, who),
        sheet=describe(first.sheet, f"{first.hp}/{first.max_hp}" if len(who) == 1 else "various"),
        spent=first.spent if len(who) == 1 else (),
        hidden=first.sheet.hidden,
        real_dice=first.index in live.replay.desk.real_dice,
        clearable=decrees.clearable(live, who),
        hands=decrees.wieldable(live, who),
        manners=("default", *MANNERS),
        conditions=sorted(conditions.BY_NAME),
        bonuses=BONUSES,
    )
    return {"html": html}


def overrule(live: LiveFight) -> Json:
    return {"html": drawn("overrule.html", sides=live.fight.sides, question=live.question)}


def odds(live: LiveFight, line: str = "", target: int | None = None, have: str = "") -> Json:
    """For the figure that `line` is declaring for, against whomever it names. Nothing, if it names no figure.

    `have` is the pair whose odds are already on the screen.
    """
    cast, plans, figures = Cast.of(live.fight), live.replay.plans, live.fight.figures
    named, words = naming.leading(line, cast) if line else (tuple(plans), "")
    able = [index for index in named if index in plans]
    able.sort(key=lambda index: (plans[index].kind not in AIMED, not figures[index].sheet.player))
    if not able or not (foes := prospects.foes(live, who := able[0])):
        return {} if line else {"html": ""}
    if target is None or target not in foes:
        try:
            target = next((index for index in grammar.parse(words, who, cast).targets if index in foes), foes[0])
        except ValueError:
            target = foes[0]
    pair = f"{who}-{target}"
    if have == pair:
        return {}
    try:
        options, trouble = prospects.options(live, who, target), ""
    except Refusal as refusal:
        options, trouble = [], str(refusal)
    html = drawn(
        "odds.html",
        figure=figures[who],
        target=target,
        foes=[figures[index] for index in sorted({*foes[:_MOST_FOES], target})],
        options=options,
        columns=prospects.COLUMNS,
        chosen=plans[who].words,
        trouble=trouble,
        surprise=not live.fight.round,
    )
    return {"html": html, "pair": pair}


def forecast(live: LiveFight) -> Json:
    return {"html": drawn("outlook.html", forecast=prospects.forecast(live), moment=live.moment)}
