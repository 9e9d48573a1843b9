"""What a screen draws. It is plain data, with every text already in the player's language."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from pathlib import Path

    from sleuth.clue.review.facts import Review
    from sleuth.play.clue.board_map import BoardMap
    from sleuth.play.clue.sheet import Sheet
    from sleuth.play.hats.ring import Ring
    from sleuth.play.settings import Settings

Tone = Literal["plain", "strong", "quiet", "good", "urgent", "warning", "error"]


class Depth(IntEnum):
    """How much of a view is worked out. Each depth takes longer than the one before."""

    LOG = 0  # Needs no solver.
    TICKS = 1
    WHOLE = 2  # With odds and advice.


@dataclass(frozen=True)
class Message:
    """A sentence. `label` hangs in its margin, and `support` may be folded under it."""

    text: str
    tone: Tone = "plain"
    label: str = ""
    support: tuple[Message, ...] = ()


@dataclass(frozen=True)
class Choice:
    """An answer. A tap gives `value` to `Play.choose`, and a keyboard types `key`.

    One that is `unlikely` can't be by the notes so far. It is still offered, since they may hold a slip.
    """

    label: str
    value: str
    key: str = ""
    group: str = ""
    unlikely: bool = False
    advised: bool = False
    default: bool = False  # An empty line picks it.
    checked: bool | None = None  # A choice that is a switch is on or off.


@dataclass(frozen=True)
class Question:
    """What the player is asked. `topic` names it in a way that doesn't depend on the language.

    One of the `choices` answers it. So do from `least` to `most` of the `picks`, as their values with commas between,
    and so does typed text, which starts as `prefill`. `notes` go above it, and `proof` is kept a key or a tap away.
    """

    topic: str
    text: str
    choices: tuple[Choice, ...] = ()
    picks: tuple[Choice, ...] = ()
    least: int = 1
    most: int = 1
    prefill: str = ""
    notes: tuple[Message, ...] = ()
    proof: tuple[Message, ...] = ()
    typed: bool = False  # It is mostly answered in words, so a phone should show its text field.
    one_key: bool = False  # A choice's key is enough, with no Enter.
    with_advice: bool = False  # The view's advice and news bear on it, so they stay in sight.


@dataclass(frozen=True)
class Line:
    """An entry in the log. It is `new` if the last change wrote it. `brief` says the same in less room."""

    number: int
    text: str
    brief: str
    new: bool = False


@dataclass(frozen=True)
class Page:
    """Something that the player asked to see. It stays until the next input."""

    topic: str
    title: str
    messages: tuple[Message, ...] = ()
    notebook: Sheet | Ring | None = None
    every_chance: bool = False  # Whether the notebook is drawn with all its odds.
    review: Review | None = None  # Its chart goes after the messages.


@dataclass(frozen=True)
class Rival:
    """An opponent's estimated chance to win on their next turn."""

    player: str
    chance: float


@dataclass(frozen=True)
class View:
    """A game at one moment, with the reply to the last input."""

    game: str
    language: str
    settings: Settings
    depth: Depth
    stamp: str  # It differs whenever the same input would do something else.

    # The reply to the last input.
    messages: tuple[Message, ...] = ()
    echo: tuple[Message, ...] = ()  # The entries that it added or removed.
    warnings: tuple[str, ...] = ()  # Input that was accepted, but may have been meant otherwise.
    page: Page | None = None
    changed: bool = False
    refused: bool = False
    retype: str = ""  # A line to offer for editing.
    hide: bool = False
    closed: bool = False

    # While `asking` is false, the prompt is free, and the question only gives the taps that begin the next entry.
    question: Question | None = None
    asking: bool = False
    can_go_back: bool = False

    # The game, once it is set up.
    path: Path | None = None
    unsaved: str = ""  # Why the file doesn't hold the game, if it doesn't.
    log: tuple[Line, ...] = ()
    can_redo: bool = False
    notebook: Sheet | Ring | None = None
    news: tuple[Message, ...] = ()  # What the last change proved.
    turn: str | None = None
    advice: Message | None = None
    rolls: tuple[int, ...] = ()  # On my turn, what the dice can show. Send one as a line.
    rivals: tuple[Rival, ...] = ()
    board: BoardMap | None = None
    ending: tuple[Message, ...] = ()
    veiled: bool = False  # The discreet setting is keeping secrets out of this view.
    waiting: bool = False  # Bots are playing: call `Play.advance` after a pause.

    @property
    def advising(self) -> bool:
        """Whether the advice and the news are in place, and wouldn't distract from a question."""
        return not (self.asking and self.question) or self.question.with_advice
