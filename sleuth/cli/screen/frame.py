"""The whole screen as rows of text: the notebook, the talk under it, the prompt and the keys."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from sleuth.cli import output
from sleuth.cli.messages import message_rows, question_rows, side_by_side, wrapped
from sleuth.cli.pages import page_rows
from sleuth.cli.screen import notebook
from sleuth.cli.screen.state import State
from sleuth.core.language import _, labelled
from sleuth.play.view import Line, Message

_ROOM_TO_TYPE = 16
_LEAST_TALK = 5
_FEWEST_SHEET_ROWS = 3


@dataclass(frozen=True)
class Frame:
    """The rows `above` and `below` the input, and the `prompt` before it. Scrolling stops at `last_scroll`."""

    above: list[Text]
    prompt: Text
    below: list[Text]
    last_scroll: int = 0


def frame(state: State, width: int, height: int) -> Frame:
    """Everything but what is being typed."""
    if state.hidden:
        return Frame([output.text(_("Press any key."), "dim")], Text(), [])
    long_question, prompt = _prompt(state, width)
    below = [_what_fits(state, width), _keys(state, width)]
    room = max(1, height - 1 - len(below) - len(long_question))
    above, last_scroll = (_with_page if state.reading else _with_talk)(state, width, room)
    return Frame([*above, *long_question], prompt, below, last_scroll)


def _prompt(state: State, width: int) -> tuple[list[Text], Text]:
    """The prompt, and above it any question that would leave no room for its answer."""
    view, arrow = state.view, output.glyph("▸ ", "> ")
    label = view.question.text if view.asking and view.question else view.turn or ""
    if cell_len(label) + _ROOM_TO_TYPE > width:
        return wrapped(output.text(label, "bold"), width), output.text(arrow, "bold")
    return [], output.text(f"{label} {arrow}".lstrip(), "bold")


def _with_page(state: State, width: int, room: int) -> tuple[list[Text], int]:
    """A page covers the talk, and as much of the notebook as it needs."""
    view = state.view
    if view.page:
        title, rows = view.page.title, page_rows(view.page, width, unfolded=state.unfolded)
    else:
        title, rows = _("Proof"), message_rows(view.question.proof if view.question else (), width)
    rows += message_rows(view.messages, width)
    last_scroll = max(0, len(rows) - room + 1)
    top = min(state.scroll, last_scroll)
    shown = [_rule(title, width, more=top < last_scroll), *rows[top : top + room - 1]]
    sheet = [] if view.page and view.page.notebook else notebook.notebook_rows(state, width)
    return _filled([*_cropped(sheet, room - len(shown), 0), *shown], room), last_scroll


def _with_talk(state: State, width: int, room: int) -> tuple[list[Text], int]:
    """The notebook gives way only to what the player must read or answer now."""
    view = state.view
    sheet = notebook.notebook_rows(state, width)
    said = [*view.messages, *(Message(warning, "warning") for warning in view.warnings)]
    said += [message for message in view.echo if not message.label]
    if view.unsaved and not any(message.tone == "error" for message in said):
        said.append(Message(view.unsaved, "error"))
    asked = question_rows(view.question, width) if view.asking and view.question else []
    ending = message_rows(view.ending if not state.picking and view.question and view.question.one_key else (), width)
    pressing = [*ending, *message_rows(said, width), *asked]
    if not sheet and not view.log:
        return [*_filled([_rule("sleuth", width)], room - len(pressing)), *pressing][-room:], 0
    advice = _advice_rows(state, width) if view.advising else []
    needed = len(pressing) + len(advice) if asked or view.refused or view.unsaved else 0
    sheet_room = room - 1 - max(_LEAST_TALK, needed)
    last_scroll = max(0, len(sheet) - sheet_room)
    sheet = _cropped(
        sheet, sheet_room, top := _scroll_to_spot(sheet, sheet_room, min(state.scroll, last_scroll), state)
    )
    talk_room = room - 1 - len(sheet)
    story = _story(state, width, talk_room - len(pressing) - len(advice))
    talk = [
        *_filled(story, talk_room - len(pressing) - len(advice)),
        *(advice + pressing if asked else pressing + advice),
    ]
    caption = _("Working it out…") if state.busy else view.notebook.caption if view.notebook and sheet else ""
    rule = _rule(caption, width, more=bool(sheet) and top < last_scroll and not needed)
    return [*sheet, rule, *talk[-max(1, talk_room) :]], last_scroll


def _advice_rows(state: State, width: int) -> list[Text]:
    if state.spot:
        return wrapped(output.text(notebook.spot_name(state), "bold"), width)
    return message_rows([state.view.advice] if state.view.advice and not state.picking else [], width)


def _story(state: State, width: int, room: int) -> list[Text]:
    """The last entries and what they proved. The last entry comes before the news, and the news before the others."""
    log = state.view.log
    if room <= 0:
        return []
    if state.entry is not None:
        return (
            _log_rows(log[: state.entry + 1][-room:], width, state.entry)[-room:]
            if room > 3
            else _log_rows(log[: state.entry][-1:], width, state.entry)[:room]
        )
    # An entry mended far back is shown in place of the ones before the last.
    latest = [line for line in log[:-1] if line.new][-2:] + list(log[-1:])
    rows = _log_rows(latest, width)[:room]
    for news in sorted(state.view.news, key=lambda message: (message.tone != "urgent", message.tone == "quiet")):
        more = wrapped(output.text(news.text, _news_style(news)), width, Text(" " * _margin(log)))
        if len(rows) + len(more) + (news.tone == "quiet") <= room and state.view.advising:
            rows += more
    earlier = log[: latest[0].number - 1] if latest else ()
    for line in reversed(earlier[-room:]):
        if len(more := _log_rows([line], width, margin=_margin(log))) + len(rows) > room:
            break
        rows = [*more, *rows]
    return rows


def _news_style(news: Message) -> str:
    return {"good": "green", "quiet": "dim", "warning": "yellow"}.get(news.tone, "bold")


def _margin(log: Sequence[Line]) -> int:
    return len(str(log[-1].number)) if log else 1


def _log_rows(lines: Sequence[Line], width: int, picked: int | None = None, margin: int = 0) -> list[Text]:
    rows = []
    for line in lines:
        style = "reverse" if line.number == picked else "bold" if line.new else ""
        number = output.text(str(line.number).rjust(margin or _margin(lines)), "bold cyan")
        rows += wrapped(output.text(line.brief, style), width, number)
    return rows


def _scroll_to_spot(sheet: Sequence[Text], room: int, top: int, state: State) -> int:
    """The first row to show, so that the cell picked is among them."""
    if not state.spot:
        return top
    marked = (n for n, row in enumerate(sheet) if any("reverse" in str(span.style) for span in row.spans))
    row = next(marked, top)
    return min(max(top, row - room + 1), row)


def _cropped(sheet: Sequence[Text], room: int, top: int) -> list[Text]:
    return list(sheet[top : top + room]) if room >= _FEWEST_SHEET_ROWS else []


def _filled(rows: list[Text], room: int) -> list[Text]:
    return [*rows, *[Text()] * (room - len(rows))]


def _rule(title: str, width: int, *, more: bool = False) -> Text:
    line = output.glyph("─", "-")
    end = f" {_('more: PgDn')}" if more else ""
    start = output.text(f"{title} " if title else "")
    start.truncate(width - cell_len(end), overflow="ellipsis")
    return Text.assemble(start, (line * (width - start.cell_len - cell_len(end)), "dim"), output.text(end, "bold"))


def _what_fits(state: State, width: int) -> Text:
    what, words = state.expected
    if state.picking or (state.view.asking and not state.typing):
        return Text()
    listed = "  ".join(words)
    return output.fit(labelled(what, listed) if what and listed else what or listed, width, "cyan")


def _keys(state: State, width: int) -> Text:
    """The keys that work now, the most useful first, as far as they fit."""
    view, glyph = state.view, output.glyph
    back, hide, helping = (_("Esc"), _("back")), ("^X", _("hide")), ("?", _("help"))
    arrows = glyph("↑↓", "^v")
    if state.entry is not None:
        keys = [(_("Enter"), _("mend")), (_("Del"), _("remove")), back, ("+", _("insert before")), (arrows, _("move"))]
    elif state.spot:
        keys = [(_("Enter"), _("why")), back, (glyph("←↑↓→", "<^v>"), _("move"))]
    elif state.reading:
        folds = view.page and any(message.support for message in view.page.messages)
        keys = [back, (arrows, _("scroll")), *([("Tab", _("details"))] if folds else []), hide]
    elif state.refused:
        keys = [(glyph("←", "<"), _("mend it")), (_("Esc"), _("clear")), helping, hide]
    elif state.typing:
        keys = [("Tab", _("complete")), (_("Esc"), _("clear")), hide]
    elif view.asking:
        keys = [("Tab", _("proof"))] if view.question and view.question.proof else []
        keys += [back] if view.can_go_back or keys else []
        keys += [hide, helping, ("^Z", _("undo")) if view.path else ("^D", _("quit"))]
    else:
        keys = [helping, (_("Esc"), _("hide")), ("^Z", _("undo")), (glyph("↑", "^"), _("log"))]
        if notebook.has_other_panels(state, width):
            keys.insert(1, ("Tab", _("players")))
        keys += [(glyph("→", ">"), _("why"))] if notebook.moved(state, width) else []
        keys += [("^A", _("advice")), *([("^P", _("peek"))] if view.settings.discreet else [])]
    items = (Text.assemble(output.text(key, "bold"), " ", output.text(does, "dim")) for key, does in keys)
    return side_by_side(items, width)[0]
