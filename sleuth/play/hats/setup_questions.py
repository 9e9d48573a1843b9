"""Setting a hat game up, and changing its options."""

from sleuth.core.errors import NotationError
from sleuth.core.game import transcript_of
from sleuth.core.language import N_, _, in_every_language, labelled
from sleuth.core.names import find_player, key, quote, roster, valid_players
from sleuth.core.transcript import Transcript, listed, unknown_key
from sleuth.hats import Circle, Entry
from sleuth.hats.model.entries import MOST_PLAYERS, HintLevel, Setup
from sleuth.hats.notation.setup_lines import option_lines
from sleuth.play.completion import among
from sleuth.play.dialogue import Flow, Option, ask, choose, confirm, names_in
from sleuth.play.view import Choice, Message, Question

HatTranscript = Transcript[Setup, Entry]

_NOBODY = N_("nobody|no one|none|no")
_HINTS: dict[HintLevel | None, str] = {
    None: N_("only when asked"),
    "side": N_("which side"),
    "three": N_("one of three"),
    "two": N_("one of two"),
}
_PLACES_ONLY, _KEEP_CLOSE = 1, 2  # The options that aren't a player's hints.


def new_game(last: Setup | None, lutins: int | None, *, rematch: bool, at_screen: bool) -> Flow[HatTranscript]:
    """A pipe is asked the same two questions every time, which scripts rely on. `lutins` overrides the usual number."""
    same_table = rematch
    if last and at_screen and not rematch:
        text = _("Same table as last time ({players})?", players=", ".join(last.players))
        same_table = yield from confirm(Question("same table", text))
    if last and same_table:
        table = last
    else:
        table = yield from (_table_at_screen(last) if at_screen else _table_on_pipe())
    circle = Circle(
        table.players,
        me=table.me,
        lutins=table.lutins if rematch or not lutins else lutins,
        slip=table.slip,
        places_only=table.places_only,
        keep_close=table.keep_close,
        hints=dict(table.hints),
    )
    if rematch or not at_screen:
        return transcript_of(circle)
    return (yield from with_options(transcript_of(circle), _("Ready?"), _("Start")))


def _table_at_screen(last: Setup | None) -> Flow[Setup]:
    question = Question(
        "players",
        _("Who plays, in order?"),
        picks=tuple(Choice(name, name) for name in (last.players if last else ())),
        least=2,
        most=MOST_PLAYERS,
        notes=(Message(_("2 to 4 names, from the one who starts."), "quiet"),),
        typed=True,
    )
    players = yield from ask(question, lambda text: valid_players(names_in(_value(text, "players")), MOST_PLAYERS))
    usual = last.me if last else None
    seats: list[Option[str | None]] = [Option(name, name, default=name == usual) for name in players]
    watching = Option(None, _("only watching"), names=in_every_language(_NOBODY), value=":none")
    return Setup(players, (yield from choose(Question("me", _("Which are you?")), [*seats, watching])))


def _value(answer: str, name: str) -> str:
    """The answer, which may be typed as the setup line would be."""
    label, colon, value = answer.partition(":")
    return value.strip() if colon and key(label) == name else answer


def _table_on_pipe() -> Flow[Setup]:
    players = yield from ask(
        Question("players", _("Who plays, in order, with commas?")),
        lambda text: valid_players(listed(_value(text, "players")), MOST_PLAYERS),
    )

    def read_me(text: str) -> str | None:
        name = _value(text, "me")
        nobody = key(name) in map(key, in_every_language(_NOBODY)) and not roster(players).starting(name)
        return None if nobody or not name else find_player(name, players)

    question = Question("me", _("Which one are you? (empty if you watch)"))
    return Setup(players, (yield from ask(question, read_me, among(players))))


def _notes_label(setup: Setup) -> str:
    return _("Notes: places only") if setup.places_only else _("Notes: places and textures")


def _advice_label(setup: Setup) -> str:
    return _("Advice: keep the game close") if setup.keep_close else _("Advice: play to win")


def _hint_labels(setup: Setup) -> dict[str, str]:
    levels = dict(setup.hints)
    return {
        name: labelled(_("Hints for {player}", player=name), _(_HINTS[levels.get(name)]))
        for name in setup.players
        if name != setup.me or name in levels
    }


def in_words(name: str, setup: Setup) -> str | None:
    """What the setup says under a key, if that is an option or a merge."""
    merges = (_("{old} and {new} are one texture", old=quote(old), new=quote(new)) for old, new in setup.renames[-1:])
    return {
        "textures": _notes_label(setup),
        "advice": _advice_label(setup),
        "hints": ". ".join(_hint_labels(setup).values()),
        "rename": next(merges, None),
    }.get(name)


def _option_choices(setup: Setup, done: str) -> list[Option[int | str | None]]:
    return [
        Option(None, done, value="done", default=True),
        Option(_PLACES_ONLY, _notes_label(setup), value="textures"),
        *([Option(_KEEP_CLOSE, _advice_label(setup), value="advice")] if setup.me else []),
        *(Option(name, label, value=f"hints {name}") for name, label in _hint_labels(setup).items()),
    ]


def with_options(transcript: HatTranscript, text: str, done: str) -> Flow[HatTranscript]:
    """The game with whichever options the player changes, until they pick `done`."""
    question = Question("options", text, notes=(Message(_("Pick an option to change it."), "quiet"),))
    while picked := (yield from choose(question, _option_choices(transcript.setup, done))):
        setup = transcript.setup
        if isinstance(picked, str):
            changes = option_lines(setup, hints={picked: (yield from _hint_level(picked))})
        elif picked == _PLACES_ONLY:
            changes = option_lines(setup, places_only=not setup.places_only)
        else:
            changes = option_lines(setup, keep_close=not setup.keep_close)
        transcript = transcript.with_setup(changes)
    return transcript


def _hint_level(player: str) -> Flow[HintLevel | None]:
    options = [Option(level, _(label), value=level or "asked") for level, label in _HINTS.items()]
    return choose(Question("hint level", _("Which hint does {player} get at each step?", player=player)), options)


def with_line(transcript: HatTranscript, line: str) -> HatTranscript:
    """The game with a setup line, such as `advice: close`, in place of any for that key. No value removes it."""
    name, colon, value = line.partition(":")
    if not colon:
        raise NotationError(_("Give a setup line, as in `setup advice: close`."))
    if key(name) not in transcript.notation.keys:
        raise unknown_key(name, transcript.notation.keys)
    return transcript.with_setup({key(name): [value.strip()] if value.strip() else []})
