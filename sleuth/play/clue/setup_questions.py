"""Setting a game up: the box, the players and my cards."""

from dataclasses import replace

from sleuth.clue.model.dealing import deal_of
from sleuth.clue.model.edition import KINDS, Edition, editions, editions_like
from sleuth.clue.model.naming import spoken
from sleuth.clue.model.setup import Setup, hand_sizes, read_count, write_setup
from sleuth.clue.notation.parser import NOTATION, ClueTranscript
from sleuth.core import limits
from sleuth.core.errors import NotationError
from sleuth.core.language import _, any_of, ngettext
from sleuth.core.names import ambiguous, find_player, valid_players
from sleuth.core.transcript import Transcript
from sleuth.play.clue import own_cards, setup_options
from sleuth.play.clue.card_questions import some_cards
from sleuth.play.completion import among
from sleuth.play.dialogue import Flow, Option, ask, choose, confirm, names_in
from sleuth.play.view import Choice, Message, Question

_OPTIONS, _FACE_UP, _FACE_DOWN = ":options", ":face up", ":face down"


def new_game(last: Setup | None, *, rematch: bool, at_screen: bool) -> Flow[ClueTranscript]:
    """A screen asks only what it must. A pipe is asked a fixed list of questions, which scripts rely on."""
    same_table = rematch
    if last and not rematch:
        text = _("Same table as last time ({players})?", players=", ".join(last.players))
        same_table = yield from confirm(Question("same table", text))
    if last and same_table:
        setup = Setup(last.edition, last.players, (), last.me, rules=last.rules, unread=last.unread)
        setup = replace(setup, pawns=last.pawns if at_screen else ())
    else:
        setup = yield from _table(last, at_screen=at_screen)
    setup = replace(setup, face_down=deal_of(setup.edition, len(setup.players)).face_down)
    if at_screen:
        setup = yield from _hand_then_deal(setup)
    else:
        setup = yield from _deal_then_hand(setup)
    if not (last and same_table) or setup.edition is not last.edition:
        own_cards.remember_names(setup.edition)
    return Transcript.start(NOTATION, write_setup(setup))


def _table(last: Setup | None, *, at_screen: bool) -> Flow[Setup]:
    edition = own_cards.with_my_names((yield from _box(last if at_screen else None)))
    if not at_screen and edition.id == "simpsons" and not own_cards.names_were_asked(edition):
        edition = yield from own_cards.renamed(edition, edition.of_kind("room"))
    characters = {edition.short_label(card): card for card in edition.of_kind("suspect")}
    known = dict.fromkeys([*(last.players if last else ()), *characters])
    question = Question(
        "players",
        _("Players, clockwise?"),
        picks=tuple(Choice(name, name) for name in known),
        least=2,
        most=limits.PLAYERS,
        notes=(Message(_("Their names, or their pawns', in the order of play."), "quiet"),),
        typed=True,
    )
    players = yield from ask(question, lambda text: valid_players(names_in(text)))
    seats: list[Option[str | None]] = [
        Option(name, name, default=bool(last) and name == (last and last.me)) for name in players
    ]
    me = yield from choose(
        Question("me", _("Which are you?")), [*seats, Option(None, _("only watching"), value=":none")]
    )
    pawns = tuple(characters[name] for name in players) if at_screen and set(players) <= set(characters) else ()
    return Setup(edition, players, (), me, pawns=pawns, rules=frozenset(edition.rules))


def _box(last: Setup | None) -> Flow[Edition]:
    usual = last.edition.id if last and last.edition.id in editions() else "simpsons"
    options: list[Option[Edition | None]] = [
        Option(box, spoken(box.title), names=[name, *box.title.values()], value=name, default=name == usual)
        for name, box in editions().items()
    ]
    options += [Option(deck, name, value=f":deck {name}") for name, deck in own_cards.decks().items()]
    options.append(Option(None, _("Another deck…"), value=":new deck"))

    def read(text: str) -> Edition:
        if len(found := editions_like(text)) > 1:
            raise ambiguous(text, (spoken(box.title) for box in found))
        if not found:
            raise NotationError(_("Type the number of a choice, or the start of its name."))
        return found[0]

    picked = yield from choose(Question("box", _("Which box?")), options, read)
    return picked or (yield from own_cards.new_deck())


def _dealt(setup: Setup) -> int:
    return len(setup.edition.cards) - len(KINDS) - len(setup.face_up) - setup.face_down


def _hand_then_deal(setup: Setup) -> Flow[Setup]:
    """My hand says whether I got an extra card, which leaves less to ask."""
    while setup.me:
        share, spare = divmod(_dealt(setup), len(setup.players))
        question = replace(setup_options.hand_question(share), most=share + bool(spare))
        if spare:
            question = replace(question, text=_("Your {few} or {many} cards?", few=share, many=share + 1))
        if setup.face_down:
            pile = ngettext("{n} card lies face down.", "{n} cards lie face down.", setup.face_down)
            question = replace(question, notes=(Message(pile, "quiet"),))
        # Two players often deal every card, whatever their box says. The size of my hand tells.
        all_dealt = (_dealt(setup) + setup.face_down) // 2 if len(setup.players) == 2 else 0
        if all_dealt > question.most:
            whole = Message(_("If you dealt every card, give all {n} of yours.", n=all_dealt), "quiet")
            question = replace(question, most=all_dealt, notes=(*question.notes, whole))
        more = Option(_OPTIONS, _("Options…"), names=["options"], value=_OPTIONS)
        hand = yield from some_cards(question, setup.edition, [more])
        if isinstance(hand, tuple):
            if len(hand) == all_dealt > share + bool(spare):
                setup = replace(setup, face_down=0)
            elif len(hand) > share + bool(spare):
                raise NotationError(
                    _("Expected {n} cards, not {found}.", n=any_of([share, all_dealt]), found=len(hand))
                )
            setup = replace(setup, hand=hand)
            break
        setup = yield from setup_options.before_the_deal(setup)
    return (yield from _extra_cards(setup))


def _deal_then_hand(setup: Setup) -> Flow[Setup]:
    setup = yield from setup_options.pawns(setup)
    if len(setup.players) == 2 and _dealt(setup) % 2 == 0:
        usual, every = setup.face_down, _dealt(setup) + setup.face_down

        def read(text: str) -> int:
            pile = read_count(text) if text else usual
            hand_sizes([None, None], every - pile)
            return pile

        pile = yield from ask(Question("face down", _("How many cards lie face down?") + f" [{usual}]"), read)
        setup = replace(setup, face_down=pile)
    return (yield from setup_options.hand((yield from _extra_cards(setup))))


def _extra_cards(setup: Setup) -> Flow[Setup]:
    """The setup with everyone's number of cards."""
    share, spare = divmod(_dealt(setup), len(setup.players))
    lucky = {setup.me} if len(setup.hand) > share else set()
    if missing := spare - len(lucky):
        answer = yield from _who_got_more(setup, missing, share + 1, may_be_nobody=not lucky)
        if answer == _FACE_DOWN:
            setup = replace(setup, face_down=setup.face_down + spare)
        elif answer == _FACE_UP:
            question = Question("face up", _("Which cards are face up?"), least=spare, most=spare)
            setup = replace(setup, face_up=(yield from some_cards(question, setup.edition, face_up=setup.hand)))
        else:
            lucky.update(answer)
    return replace(setup, sizes=tuple(share + (player in lucky) for player in setup.players))


def _who_got_more(setup: Setup, count: int, size: int, *, may_be_nobody: bool) -> Flow[set[str] | str]:
    candidates = tuple(player for player in setup.players if not (setup.hand and player == setup.me))

    def read(text: str) -> set[str]:
        names = [text] if count == 1 and text else names_in(text)
        if len(found := {find_player(name, candidates) for name in names}) != count:
            raise NotationError(ngettext("Name {n} player.", "Name {n} different players.", count))
        return found

    text = ngettext(
        "Which other player has {size} cards?", "Which {n} other players have {size} cards?", count, size=size
    )
    if not setup.hand:
        text = ngettext("Which player has {size} cards?", "Which {n} players have {size} cards?", count, size=size)
    piles: list[Option[set[str] | str]] = [
        Option(_FACE_UP, _("Nobody: the rest are face up"), names=[_("face up")], value=_FACE_UP),
        Option(_FACE_DOWN, _("Nobody: the rest are face down"), names=[_("face down")], value=_FACE_DOWN),
    ]
    question = Question(
        "extra cards", text, picks=tuple(Choice(name, name) for name in candidates), least=count, most=count
    )
    return choose(question, piles if may_be_nobody else [], read, among(candidates))
