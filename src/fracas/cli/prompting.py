"""The prompt of `fracas play` on a real terminal, with completion and history."""

from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from fracas.live.play.live_fight import LiveFight
from fracas.live.referee.completion import completions


class _Lines(Completer):
    def __init__(self, live: Callable[[], LiveFight], also: Sequence[str]) -> None:
        self.live, self.also = live, also

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        return (Completion(line, -len(typed)) for line in completions(self.live(), typed, self.also))


def prompter(live: Callable[[], LiveFight], also: Sequence[str]) -> Callable[[], str]:
    keys = KeyBindings()

    @keys.add(".", filter=Condition(lambda: not get_app().current_buffer.text))
    def finish(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("finish")
        event.current_buffer.validate_and_handle()

    session: PromptSession[str] = PromptSession("> ", completer=_Lines(live, also), key_bindings=keys)
    return session.prompt
