"""What a word can stand for, and the reasons to doubt a reading."""

from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from sleuth.core.language import N_, _
from sleuth.core.names import quote


class Role(StrEnum):
    """The part that a word plays. A language lists its words under these names: `data/en.toml` explains each."""

    # Found from the setup, or from the word's shape.
    PLAYER = auto()
    CARD = auto()
    NUMBER = auto()
    UNKNOWN = auto()
    # People and piles.
    ME = auto()
    TO_ME = auto()
    YOU = auto()
    HE = auto()
    HIM = auto()
    SOMEBODY = auto()
    NOBODY = auto()
    EVERYBODY = auto()
    OTHERS = auto()
    ENVELOPE = auto()
    FACE_DOWN = auto()
    # What they do.
    ASK = auto()
    SAY = auto()
    TURN = auto()
    ACCUSE = auto()
    SHOW = auto()
    SHOWN = auto()
    SEE = auto()
    HAVE = auto()
    HAVE_OR_TO = auto()
    DO = auto()
    LIGHT = auto()
    IS = auto()
    PASS = auto()
    SKIP = auto()
    MOVE = auto()
    ROLL = auto()
    NO_SUGGESTION = auto()
    FORGOT = auto()
    LEAVE = auto()
    LAY = auto()
    # How it came out.
    YES = auto()
    NO = auto()
    NOT = auto()
    HALF_NOT = auto()
    NOR = auto()
    NOT_EITHER = auto()
    NOTHING = auto()
    A_CARD = auto()
    ONE_OF = auto()
    ALSO = auto()
    BOTH = auto()
    UNSEEN = auto()
    BY_CHANCE = auto()
    RIGHT = auto()
    WRONG = auto()
    WON = auto()
    LOST = auto()
    # Links.
    AND = auto()
    OR = auto()
    BUT = auto()
    ONLY = auto()
    BY = auto()
    TO = auto()
    TOWARD = auto()
    IN = auto()
    FOR = auto()
    WHO = auto()
    OWNER = auto()
    COMMA = auto()
    DASH = auto()
    SLASH = auto()
    COLON = auto()
    ARROW = auto()
    STOP = auto()
    LATER = auto()
    # Second thoughts.
    SORRY = auto()
    INSTEAD = auto()
    HEDGE = auto()
    QUESTION = auto()
    QUERY = auto()
    # Words that say nothing.
    ARTICLE = auto()
    FILLER = auto()
    OPENER = auto()


PRONOUNS = frozenset({Role.ME, Role.TO_ME, Role.YOU, Role.HE, Role.HIM, Role.SOMEBODY})
GROUPS = frozenset({Role.NOBODY, Role.EVERYBODY, Role.OTHERS})
PILES = frozenset({Role.ENVELOPE, Role.FACE_DOWN})
PEOPLE = frozenset({Role.PLAYER, *PRONOUNS, *GROUPS, *PILES})
MARKS = frozenset({Role.COMMA, Role.DASH, Role.SLASH, Role.COLON, Role.ARROW, Role.STOP})
LINKS = frozenset({*MARKS, Role.AND, Role.BUT, Role.ONLY, Role.BY, Role.TO, Role.IN, Role.FOR, Role.OWNER, Role.LATER})
NEGATIONS = frozenset({Role.NO, Role.NOT, Role.NOR, Role.NOT_EITHER, Role.NOTHING})
VERDICTS = frozenset({Role.RIGHT, Role.WRONG, Role.WON, Role.LOST})
SILENT = frozenset({Role.ARTICLE, Role.FILLER, Role.OPENER})


class Doubt(Enum):
    """Why a reading is not sure. The value is the sentence that says so."""

    NOT_A_FACT = N_("{text} makes this a question or a guess, and only what happened is recorded.")
    UNKNOWN = N_("{text} was not understood.")
    FAR = N_("{text} is not quite a name or a word that sleuth knows.")
    AMBIGUOUS = N_("{text} can be read in more than one way.")
    SPARE = N_("{text} doesn't fit with the rest of the line.")
    ROLES = N_("It isn't clear what {text} did.")
    NEGATION = N_("It isn't clear what {text} denies.")
    TWO_OF_A_KIND = N_("{text} is a second card of its kind.")
    NOT_NAMED = N_("{text} was shown, but is not among the cards named.")
    OWN_SUGGESTION = N_("{text} can't answer their own suggestion.")
    OUT_OF_TURN = N_("{text} sits after the player who showed a card, and would not have been asked.")
    TWO_ENTRIES = N_("{text} seems to begin a second entry. Put one on each line.")
    NO_VERB = N_("A verb is missing for {text}, so this is only a guess.")
    ANSWER_ALONE = N_("{text} may be the answer to a suggestion that the line leaves out.")
    CUT_SHORT = N_("The line stops at {text}, as if it were cut short.")
    CORRECTED = N_("It isn't clear what {text} corrects.")

    def about(self, text: str) -> str:
        """The sentence, for these words of the line."""
        return _(self.value, text=quote(text))


# A reading's cost is the guesswork in it. The best is sure if it has no doubt, and any other costs a margin more.
MARGIN = 1.0
DOUBT_COST = 2.0


class Label(NamedTuple):
    """One meaning of some typed words. `value` is a player, a card's id or a number."""

    role: Role
    text: str
    value: str = ""
    doubt: Doubt | None = None


Labels = tuple[Label, ...]


class Doubts:
    """The doubts about one reading of a line."""

    def __init__(self, found: Iterable[tuple[Doubt, str]] = ()) -> None:
        self._found = dict.fromkeys(found)

    def __len__(self) -> int:
        return len(self._found)

    def copy(self) -> "Doubts":
        """The same doubts, to which a reading may add its own."""
        return Doubts(self._found)

    def add(self, doubt: Doubt, *about: Label) -> None:
        """Note a doubt about each of these words."""
        self._found.update(dict.fromkeys((doubt, label.text) for label in about))

    def sentence(self) -> str:
        """The gravest doubt in words, or nothing if there is none."""
        if not self._found:
            return ""
        doubt, text = min(self._found, key=lambda found: list(Doubt).index(found[0]))
        return doubt.about(text)
