"""Setting a game up by questions, and mending its setup later."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sleuth.cli import output
from sleuth.cli.clue.guide import cards_guide
from sleuth.cli.table import shelf
from sleuth.cli.table.terminal import Terminal, among
from sleuth.clue.model.edition import CUSTOM, KINDS, Edition, editions, spoken
from sleuth.clue.model.setup import (
    KEYS,
    RULES,
    Setup,
    changed_lines,
    distinct_cards,
    find_rule,
    hand_sizes,
    read_count,
    read_pawns,
    read_players,
    reseated,
    write_players,
    write_setup,
)
from sleuth.clue.notation.parser import NOTATION, ClueTranscript
from sleuth.clue.notation.tokens import card_list
from sleuth.core.errors import NotationError
from sleuth.core.language import _, ngettext
from sleuth.core.names import Lexicon, find_player, key, roster, valid_players
from sleuth.core.transcript import Transcript, listed, renaming, unknown_key


def _names(text: str) -> list[str]:
    return listed(text) if "," in text else text.split()


def new_game(terminal: Terminal, last: ClueTranscript | None) -> ClueTranscript:
    if last and terminal.confirm(_("Same table as last time ({players})?", players=", ".join(last.setup.players))):
        edition, players, me, rules = last.setup.edition, last.setup.players, last.setup.me, last.setup.rules
    else:
        boxes = list(editions().values())
        edition = _with_my_names(
            terminal, boxes[terminal.choose(_("Edition?"), [spoken(box.title) for box in boxes], 0)]
        )
        players = terminal.ask(_("Players, clockwise?"), lambda text: valid_players(_names(text)))
        me = [*players, None][terminal.choose(_("Which are you?"), [*players, _("only watching")])]
        rules = frozenset(edition.rules)
    setup = Setup(edition, players, (), me, rules=rules)
    setup = _deal(terminal, replace(setup, pawns=_ask_pawns(terminal, setup)))
    return Transcript.start(NOTATION, write_setup(replace(setup, hand=_ask_hand(terminal, setup))))


def _with_my_names(terminal: Terminal, edition: Edition) -> Edition:
    """The Simpsons rooms' French names are our own translations, so a player is asked once about theirs."""
    remembered = shelf.recall(f"{edition.id} names")
    for line in (remembered or "").splitlines():
        with suppress(NotationError):
            old, new = renaming(line)
            edition = edition.renaming(edition.find(old), new)
    if remembered is None and edition.id == "simpsons":
        output.say(_("Your box may print other names for these rooms."))
        edition = _rename(terminal, edition, edition.of_kind("room"))
    return edition


def _rename(terminal: Terminal, edition: Edition, cards: Sequence[str]) -> Edition:
    while True:
        options = [*edition.labels(cards), _("none")]
        if (picked := terminal.choose(_("Rename which?"), options, len(cards))) == len(cards):
            break
        edition = terminal.ask(_("Its name?"), partial(edition.renaming, cards[picked]))
    if edition.id != CUSTOM:
        renamed = [f"{card} = {names.renamed}" for card, names in edition.names.items() if names.renamed]
        shelf.remember(f"{edition.id} names", "\n".join(renamed))
    return edition


def _ask_pawns(terminal: Terminal, setup: Setup) -> tuple[str, ...]:
    edition = setup.edition
    return terminal.ask(
        _("Their pawns, in that order? (Enter skips)"),
        lambda text: read_pawns(_names(text), setup.players, edition),
        ", ".join(edition.labels(setup.pawns)),
        cards_guide(edition, edition.of_kind("suspect")),
    )


def _ask_cards(
    terminal: Terminal, question: str, setup: Setup, count: int, default: Sequence[str] = ()
) -> tuple[str, ...]:
    edition = setup.edition
    free = [card for card in edition.ids if card not in setup.face_up]

    def read(text: str) -> tuple[str, ...]:
        cards = distinct_cards(card_list(text, edition, count), edition)
        if len(cards) != count:
            raise NotationError(_("Expected {n} cards, not {found}.", n=count, found=len(cards)))
        if both := [card for card in cards if card not in free]:
            raise NotationError(_("{card} is both in the hand and face up. Keep one.", card=edition.label(both[0])))
        return cards

    cards = terminal.ask(question, read, ", ".join(edition.labels(default)), cards_guide(edition, free))
    output.say(", ".join(edition.labels(cards)), "bold")
    return cards


def _ask_hand(terminal: Terminal, setup: Setup) -> tuple[str, ...]:
    if setup.me is None:
        return ()
    size = setup.capacity[setup.me]
    return _ask_cards(terminal, ngettext("Your {n} card?", "Your {n} cards?", size), setup, size, setup.hand)


def _deal(terminal: Terminal, setup: Setup) -> Setup:
    players, dealt = setup.players, len(setup.edition.cards) - len(KINDS)
    even = [None] * len(players)
    if len(players) == 2:

        def read_pile(text: str) -> Setup:
            pile = read_count(text or "4")
            return replace(setup, sizes=hand_sizes(even, dealt - pile), face_down=pile)

        if dealt % 2 == 0:
            return terminal.ask(_("How many cards lie face down? [4]"), read_pile)
    share, spare = divmod(dealt, len(players))
    setup = replace(setup, sizes=(share,) * len(players))
    if not spare:
        return setup
    up, down = _("face up"), _("face down")
    piles = Lexicon({up: [up], down: [down]})

    def read_extras(text: str) -> Setup | None:
        if not roster(players).find(text) and len(pile := piles.find(text)) == 1:
            return replace(setup, face_down=spare) if pile[0] == down else None
        names = [text] if spare == 1 and text else _names(text)
        if len(lucky := {find_player(name, players) for name in names}) != spare:
            raise NotationError(ngettext("Name {n} player.", "Name {n} different players.", spare))
        return replace(setup, sizes=tuple(share + (player in lucky) for player in players))

    output.say(
        ngettext(
            "{n} card is left over. If nobody got it, answer `{up}` or `{down}`.",
            "{n} cards are left over. If nobody got them, answer `{up}` or `{down}`.",
            spare,
            up=up,
            down=down,
        )
    )
    dealt_out = terminal.ask(_("Who got an extra card?"), read_extras, guide=among(players))
    return dealt_out or replace(setup, face_up=_ask_cards(terminal, _("Which cards are face up?"), setup, spare))


def mend(terminal: Terminal, transcript: ClueTranscript, given: str) -> ClueTranscript:
    """The game with another setup: from `key: value; key: value`, or else by questions."""
    if given:
        return transcript.with_setup(_given_lines(given, transcript))
    if not terminal.interactive:
        raise NotationError(_("Give the new line too, as in `setup hand: Lisa, Bart, Necklace`."))
    setup, edition = transcript.setup, transcript.setup.edition

    def sizes() -> Setup:
        def read(text: str) -> Setup:
            players, counts = read_players(text)
            if players != setup.players:
                raise NotationError(_("Change only the numbers here."))
            return replace(setup, sizes=hand_sizes(counts, sum(setup.sizes)))

        resized = terminal.ask(_("Cards each?"), read, write_players(setup.players, setup.sizes))
        changed = setup.me and resized.capacity[setup.me] != len(setup.hand)
        return replace(resized, hand=_ask_hand(terminal, resized)) if changed else resized

    def read_order(text: str) -> Setup:
        seats = [setup.players.index(find_player(name, setup.players)) for name in _names(text)]
        if sorted(seats) != list(range(len(setup.players))):
            raise NotationError(_("Name every player once."))
        return reseated(setup, seats)

    def read_rules(text: str) -> Setup:
        return replace(setup, rules=frozenset((*edition.rules, *map(find_rule, _names(text)))))

    parts: dict[str, Callable[[], Setup]] = {
        _("my hand"): lambda: replace(setup, hand=_ask_hand(terminal, setup)),
        _("sizes"): sizes,
        _("seating"): lambda: terminal.ask(_("Players, clockwise?"), read_order, guide=among(setup.players)),
        _("pawns"): lambda: replace(setup, pawns=_ask_pawns(terminal, setup)),
        _("card names"): lambda: replace(setup, edition=_rename(terminal, edition, edition.ids)),
        _("rules"): lambda: terminal.ask(_("House rules?"), read_rules, ", ".join(sorted(setup.rules)), among(RULES)),
    }
    output.say(write_players(setup.players, setup.sizes))
    mended = list(parts.values())[terminal.choose(_("Mend what?"), list(parts))]()
    return transcript.with_setup(changed_lines(setup, mended))


def _given_lines(given: str, transcript: ClueTranscript) -> Mapping[str, Sequence[str]]:
    lines: dict[str, list[str]] = {"rename": [field.value for field in transcript.fields.get("rename", ())]}
    for part in given.split(";"):
        name, colon, value = part.partition(":")
        if not colon or key(name) not in KEYS:
            raise unknown_key(name, KEYS)
        lines.setdefault(key(name), []).extend([value.strip()] if value.strip() else [])
    return lines
