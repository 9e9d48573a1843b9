"""How a box says to deal its cards."""

from typing import NamedTuple

from sleuth.clue.model.edition import KINDS, Edition
from sleuth.core.errors import NotationError
from sleuth.core.language import _


class Deal(NamedTuple):
    """The size of each hand, from the first player dealt to the last, and of the face-down pile."""

    sizes: tuple[int, ...]
    face_down: int


def deal_of(edition: Edition, players: int) -> Deal:
    """How the cards are dealt among this many players, by the box's own rule.

    >>> from sleuth.clue.model.edition import editions
    >>> deal_of(editions()["simpsons"], 4)
    Deal(sizes=(5, 5, 4, 4), face_down=0)
    >>> deal_of(editions()["orchid"], 2)
    Deal(sizes=(7, 7), face_down=4)
    """
    cards = len(edition.cards) - len(KINDS)
    if not 0 < players <= cards:
        raise NotationError(_("Every player needs a card, and there are {n} to deal.", n=cards))
    face_down = edition.dealing.face_down_for_two if players == 2 else 0
    share, leftovers = divmod(cards - face_down, players)
    if edition.dealing.leftovers_face_down:
        return Deal((share,) * players, face_down + leftovers)
    return Deal((share + 1,) * leftovers + (share,) * (players - leftovers), face_down)
