"""A person at a terminal: line editing, completion and the toolbar."""

import sys
from collections.abc import Callable, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.shortcuts import CompleteStyle

from sleuth.cli import output
from sleuth.cli.table.terminal import Guide, Pipe, Terminal, Woken, last_word
from sleuth.core.language import _


class _Guided(Completer):
    def __init__(self, guide: Guide) -> None:
        self._guide = guide

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor
        for word in self._guide(typed).words:
            yield Completion(word + " ", -len(last_word(typed)), display=output.safe(word))


class Keyboard(Terminal):
    interactive = True

    def __init__(self) -> None:
        self._history = InMemoryHistory()
        self._main: PromptSession[str] | None = None
        self._urgent = False

    def line(
        self, question: str, default: str = "", guide: Guide | None = None, status: Callable[[], str] | None = None
    ) -> str:
        def toolbar() -> str:
            rows = [status()] if status else []
            if guide:
                what, words = guide(session.default_buffer.document.text_before_cursor)
                rows.append(
                    _("{label}: {text}", label=what, text=" ".join(words))
                    if what and words
                    else what or " ".join(words)
                )
            return "\n".join(output.fit(row, session.output.get_size().columns - 1).plain for row in rows)

        def end_if_woken(app: Application[str]) -> None:
            if status and self._urgent and not app.is_done and not session.default_buffer.text:
                self._urgent = False
                app.exit(exception=Woken())

        session: PromptSession[str] = PromptSession(
            output.safe(question),
            history=self._history if status else None,
            completer=_Guided(guide) if guide else None,
            # The toolbar already lists what fits, and a menu would scroll the notebook off a small screen.
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=0,
            bottom_toolbar=toolbar if guide or status else None,
        )
        session.app.after_render += end_if_woken
        self._main = session
        try:
            return session.prompt(default=default)
        finally:
            self._urgent = self._urgent and not status

    def wake(self, *, urgent: bool) -> None:
        self._urgent = urgent
        if self._main:
            self._main.app.invalidate()

    def hide(self) -> None:
        keys = KeyBindings()

        @keys.add("<any>")
        @keys.add("enter")
        @keys.add("c-c")
        @keys.add("c-d")
        def come_back(event: KeyPressEvent) -> None:
            if not event.app.is_done:
                event.app.exit()

        notice = Window(FormattedTextControl(output.safe(_("Press any key."))))
        Application(Layout(notice), key_bindings=keys, full_screen=True).run()


def open_terminal() -> Terminal:
    return Keyboard() if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() else Pipe()
