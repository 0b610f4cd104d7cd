"""The referee's screen, and all that it asks the server for."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, render_template, request

from fracas.live.play.live_fight import LiveFight
from fracas.live.play.overrules import BONUSES
from fracas.live.play.record import Refusal
from fracas.live.referee import commands, decrees, naming, reinforcements
from fracas.live.referee.completion import completions
from fracas.live.storage.open_fight import OpenFight, Overtaken
from fracas.live.views import prospects, roster
from fracas.model import conditions
from fracas.model.declarations import AIMED
from fracas.model.orders import MANNERS
from fracas.narration import rolls
from fracas.narration.formats import FORMATS, preface
from fracas.narration.passages import Line, Passage
from fracas.reading.combatants import describe
from fracas.reading.declarations import grammar
from fracas.reading.declarations.cast import Cast
from fracas.web.served_fights import posted, served, text

pages = Blueprint("fight", __name__, url_prefix="/fight/<name>")

Json = dict[str, Any]

_MOST_LINES = 60
_LONG_RUN = 4
_MOST_TURNS = 30
_MOST_FOES = 60
_SUFFIXES = {"text": "txt", "markdown": "md", "bbcode": "bbcode.txt"}
_STALE = "The fight had moved on in another window, so that was not applied. This is where it stands."


class Part(NamedTuple):
    """A round or a surprise segment in the log. Each passage comes with an id that it keeps from step to step."""

    heading: str
    passages: list[tuple[str, Passage]]


@pages.get("")
def page(name: str) -> str:
    here = served()
    open_fight = here.open_fight(name)
    here.watched = name
    notice, open_fight.notice = open_fight.notice, ""
    setup = open_fight.live.record.setup
    return render_template(
        "fight.html",
        name=name,
        title=setup.title,
        preface=preface(setup.rulings, setup.seed),
        screen=_screen(name, open_fight),
        notice=notice,
        help=commands.HELP,
        players_link=f"{here.outside}/players",
    )


@pages.get("/screen")
def screen(name: str) -> Json:
    here = served()
    open_fight = here.open_fight(name)
    here.watched = here.watched or name
    return {} if request.args.get("revision") == open_fight.revision else _screen(name, open_fight)


@pages.post("/step")
def step(name: str) -> tuple[Json, int]:
    """A step names the revision that it answers, and so can be applied only once."""
    here, data = served(), posted()
    with here.lock:
        open_fight = here.open_fight(name)
        here.watched = name
        try:
            if text(data, "revision") != open_fight.revision:
                raise Overtaken
            live, notice = _follow(open_fight.live, data)
            open_fight.keep(live)
        except Overtaken:
            return _screen(name, here.open_fight(name)) | {"error": _STALE}, 409
        return _screen(name, open_fight) | {"notice": notice}, 200


def _follow(live: LiveFight, data: Json) -> commands.Outcome:
    if "newcomers" not in data:
        return commands.obey(live, text(data, "line"))
    feet = text(data, "feet").strip()
    place = decrees.feet(feet) if feet else None
    arrival = reinforcements.newcomers(live, text(data, "newcomers"), text(data, "side"), place, "hidden" in data)
    return commands.Outcome(live.take(arrival))


def _screen(name: str, open_fight: OpenFight) -> Json:
    with served().lock:
        live, revision, warning = open_fight.live, open_fight.revision, open_fight.warning
    question, last = live.question, live.last_step
    turns = list(roster.order(live))
    first = max(sum(turn.state == "done" for turn in turns) - 2, 0) if len(turns) > _MOST_TURNS else 0
    sources = rolls.parts(question.request) if question.request else []
    log = _latest(live)
    opened = request.args.getlist("open", int)  # Large groups that are showing their members.
    parts = {
        "question": render_template(
            "question.html",
            question=question,
            act=live.replay.act,
            sources=sources,
            latest=next((passage.brief for part in log for _, passage in part.passages if passage.brief), ""),
        ),
        "handed": render_template("handed.html", handed=roster.handed_over(live)),
        "answers": render_template("answers.html", question=question, name=name),
        "roster": render_template("roster.html", sides=roster.roster(live), now=question.who, opened=opened),
        "order": render_template("order.html", turns=turns[first : first + _MOST_TURNS], first=first, all=len(turns)),
        "log": render_template("log.html", parts=log, name=name),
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


@pages.get("/log")
def log(name: str) -> str:
    live = served().open_fight(name).live
    return render_template("whole-log.html", name=name, title=live.record.setup.title, parts=list(_parts(live))[::-1])


@pages.get("/export/<format>")
def export(name: str, format: str) -> Response:
    if format not in FORMATS:
        abort(404, f"The log exports as {', '.join(FORMATS)}.")
    written = served().open_fight(name).live.export(format, brief="brief" in request.args)
    download = {"Content-Disposition": f"attachment; filename=fight.{_SUFFIXES[format]}"}
    return Response(written, mimetype="text/plain", headers=download)


@pages.get("/complete")
def complete(name: str) -> Json:
    return {"lines": completions(served().open_fight(name).live, request.args.get("line", "")[:300])}


@pages.get("/figure")
def figure(name: str) -> Json:
    live = served().open_fight(name).live
    who, _ = naming.required(request.args.get("who", ""), Cast.of(live.fight), "#1")
    first = live.fight.figures[who[0]]
    html = render_template(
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


@pages.get("/overrule")
def overrule(name: str) -> Json:
    live = served().open_fight(name).live
    return {"html": render_template("overrule.html", sides=live.fight.sides, question=live.question)}


@pages.get("/odds")
def odds(name: str) -> Json:
    """For the figure that `line` is declaring for, against whomever it names. Nothing, if it names no figure."""
    live = served().open_fight(name).live
    cast, plans, figures = Cast.of(live.fight), live.replay.plans, live.fight.figures
    line = request.args.get("line", "")[:10_000]
    named, words = naming.leading(line, cast) if line else (tuple(plans), "")
    able = [index for index in named if index in plans]
    able.sort(key=lambda index: (plans[index].kind not in AIMED, not figures[index].sheet.player))
    if not able or not (foes := prospects.foes(live, who := able[0])):
        return {} if line else {"html": ""}
    target = request.args.get("target", type=int)
    if target not in foes:
        try:
            target = next((index for index in grammar.parse(words, who, cast).targets if index in foes), foes[0])
        except ValueError:
            target = foes[0]
    pair = f"{who}-{target}"
    if request.args.get("have") == pair:
        return {}
    try:
        options, trouble = prospects.options(live, who, target), ""
    except Refusal as refusal:
        options, trouble = [], str(refusal)
    html = render_template(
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


@pages.get("/outlook")
def forecast(name: str) -> Json:
    """It holds no lock, so play goes on while it works."""
    live = served().open_fight(name).live
    return {"html": render_template("outlook.html", forecast=prospects.forecast(live), moment=live.moment)}
