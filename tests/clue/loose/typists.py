"""Simulated typists, who put an entry into words at random and mistype it."""

from random import Random

from sleuth import Accusation, Has, HasOneOf, Lacks, Move, NotationError, Refutation, Suggestion
from sleuth.clue.model.edition import editions
from sleuth.clue.model.entries import Forgot, Leaves
from sleuth.clue.model.evidence import passers
from sleuth.clue.model.setup import Setup
from sleuth.clue.notation.loose import Likely, Sure, understand
from sleuth.clue.notation.loose.vocabulary import vocabularies
from sleuth.core.language import speaking

NAMES = ["Ann", "Will", "Mel", "Ian", "Papa", "Jean", "Léa", "Marie-Anne", "Dev", "Zoé", "Priya", "Mom", "Hugo", "Nora"]
KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")

# In each, {p} is a player, {q} another, {s} {w} {r} a suspect, a weapon and a room, and {c} {d} any cards.
WORDINGS = {
    "en": {
        "me": ["I"],
        "asks": ["{p} suggests {cards}", "{p} asked for {cards}", "{p}: {cards}", "{p} thinks it was {cards}",
                 "ok so {p} guessed {cards}", "12. {p} {cards}"],
        "cards": ["{s} with the {w} in the {r}", "{s}, {w} and {r}", "{s} / {w} / {r}", "{s} in the {r} with a {w}",
                  "{r} {s} {w}"],
        "then": [", ", ". ", " and ", " -> ", " ", "; "],
        "passes": ["{q} couldn't", "{q} passed", "{q} had nothing", "{q} didn't have any", "{q} said no"],
        "refutes": ["{q} showed a card", "{q} had one", "{q} could", "{q} disproved it", "nobody but {q}"],
        "shows": ["{q} showed the {c}", "{q} had the {c}", "{q} ({c})"],
        "nobody": ["nobody had anything", "everyone passed", "no one could answer", "nothing"],
        "accuses": ["{p} accused {cards}", "{p} made an accusation: {cards}"],
        True: ["that was right", "won the game"],
        False: ["that was wrong", "lost", "it wasn't right"],
        Has: ["{p} has the {c}", "I saw that {p} holds {c}", "the {c} is with {p}"],
        Lacks: ["{p} doesn't have the {c}", "{p} has no {c}", "{p} hasn't got {c}"],
        HasOneOf: ["{p} has the {c} or the {d}", "{p} has either {c} or {d}"],
        Move: ["{p} went into the {c}", "{p} -> {c}"],
        Forgot: ["{p} forgot to show the {c}"],
        Leaves: ["{p} went to bed", "{p} has left the game"],
    },
    "fr": {
        "me": ["moi"],
        "asks": ["{p} soupçonne {cards}", "{p} a demandé {cards}", "{p} : {cards}", "{p} pense que c'est {cards}",
                 "alors {p} fait l'hypothèse {cards}"],
        "cards": ["{s} avec le {w} dans la {r}", "{s}, {w} et {r}", "{s} / {w} / {r}", "{s} au {r} avec la {w}"],
        "then": [", ", ". ", " et ", " -> ", " ", " ; "],
        "passes": ["{q} ne peut pas", "{q} passe", "{q} n'a rien", "{q} non"],
        "refutes": ["{q} montre une carte", "{q} en a une", "{q} a répondu", "personne sauf {q}"],
        "shows": ["{q} a montré le {c}", "{q} avait la {c}", "{q} ({c})"],
        "nobody": ["personne n'a rien", "tout le monde passe", "personne n'a pu répondre"],
        "accuses": ["{p} accuse {cards}", "{p} a accusé {cards}"],
        True: ["c'est juste", "gagné"],
        False: ["c'est faux", "perdu", "ce n'est pas bon"],
        Has: ["{p} a le {c}", "j'ai vu que {p} possède la {c}", "le {c} est chez {p}"],
        Lacks: ["{p} n'a pas le {c}", "{p} a pas de {c}"],
        HasOneOf: ["{p} a le {c} ou la {d}", "{p} a soit {c} soit {d}"],
        Move: ["{p} entre dans la {c}", "{p} -> {c}"],
        Forgot: ["{p} a oublié de montrer le {c}"],
        Leaves: ["{p} va se coucher", "{p} quitte la partie"],
    },
}  # fmt: skip


class Typist:
    """Sits at a random table with this box, and tells of random entries in one language."""

    def __init__(self, seed, edition, language):
        self.random = random = Random(seed)
        players = tuple(random.sample(NAMES, random.randint(3, 6)))
        self.setup = Setup(edition, players, (3,) * len(players), players[0])
        self._language = language

    def entry(self):
        random, setup = self.random, self.setup
        player, cards = random.choice(setup.players), self._one_of_each()
        if random.random() < 0.7:
            refuter = random.choice([*setup.after(player), None])
            shown = random.choice(cards) if setup.me in (player, refuter) else None
            return Suggestion(player, cards, [Refutation(refuter, shown)] if refuter else [])
        card = random.choice(cards)
        others = [Has(player, [card]), Lacks(player, [card]), HasOneOf(player, cards[:2]), Forgot(player, card)]
        verdicts = [Accusation(player, cards, right) for right in (True, False)]
        return random.choice([*others, *verdicts, Move(player, cards[2]), Leaves(player)])

    def _one_of_each(self):
        return [self.random.choice(self.setup.edition.of_kind(kind)) for kind in ("suspect", "weapon", "room")]

    def words_for(self, entry):
        player = self._name(getattr(entry, "player", None) or entry.holder)
        if not isinstance(entry, Suggestion | Accusation):
            cards = getattr(entry, "cards", None) or [getattr(entry, "card", None) or getattr(entry, "room", None)]
            return self._say(
                type(entry), p=player, **dict(zip("cd", map(self._card, filter(None, cards)), strict=False))
            )
        cards = self._say("cards", **dict(zip("swr", map(self._card, entry.cards), strict=True)))
        if isinstance(entry, Accusation):
            parts = [self._say("accuses", p=player, cards=cards), self._say(entry.right)]
        else:
            parts = [self._say("asks", p=player, cards=cards), *self._answers(entry)]
        return self._say("then").join(parts)

    def _answers(self, entry):
        if not entry.refutations:
            return [self._say("nobody")]
        (shown,) = entry.refutations
        passes = [self._say("passes", q=self._name(player)) for player in passers(entry, self.setup)]
        card = {"c": self._card(shown.card)} if shown.card else {}
        answer = self._say("shows" if card else "refutes", q=self._name(shown.player), **card)
        return [*passes, answer] if self.random.random() < 0.4 else [answer]

    def _say(self, what, **parts):
        return self.random.choice(WORDINGS[self._language][what]).format(**parts)

    def _name(self, player):
        return self._say("me") if player == self.setup.me and self.random.random() < 0.7 else player

    def _card(self, card):
        names = self.setup.edition.names[card]
        return self.random.choice([names.shown(self._language), names.short.get(self._language)]) or names.written

    def mistyped(self, line, slips):
        """The line with slips in some of its words, and the words that those made."""
        words = line.split(" ")
        places = [place for place, word in enumerate(words) if word.isalpha() and len(word) > 1]
        chosen = self.random.sample(places, min(slips, len(places)))
        for place in chosen:
            words[place] = self._slip(words[place].lower())
        return " ".join(words), [words[place] for place in chosen]

    def _slip(self, word):
        """A letter dropped, doubled, swapped with the next or struck beside its key."""
        at = self.random.randrange(len(word))
        before, letter, after = word[:at], word[at], word[at + 1 :]
        row = next((row for row in KEYBOARD if letter in row), letter * 2)
        beside = row[row.index(letter) - 1] if row.index(letter) else row[1]
        return before + self.random.choice([after, letter * 2 + after, after[:1] + letter + after[1:], beside + after])


def gist(entry, setup):
    """What an entry says, whether or not its passes are written."""
    if isinstance(entry, Suggestion):
        return entry.player, set(entry.cards), entry.refutations, passers(entry, setup), entry.unseen
    return entry


def _is_another_word(word, setup):
    """Whether a slip made a word with a meaning of its own, as `me` for Mel. No reader can know better."""
    known = any(word in vocabulary.phrases for vocabulary in vocabularies())
    return known or any(word == player.lower() for player in setup.players) or bool(setup.edition.lexicon.exactly(word))


def verdicts(seeds, box, language, slips):
    """For ten lines at each seed's table: `recorded`, `guessed`, `missed` or `wrong`."""
    for seed in seeds:
        typist = Typist(seed, editions()[box], language)
        for _line in range(10):
            entry = typist.entry()
            line, slipped = typist.mistyped(typist.words_for(entry), slips)
            if not any(_is_another_word(word, typist.setup) for word in slipped):
                with speaking(language):
                    verdict = _verdict(line, entry, typist.setup)
                yield verdict


def _verdict(line, entry, setup):
    try:
        got = understand(line, setup, [])
    except NotationError:
        return "missed"
    if isinstance(got, Sure):
        return "recorded" if gist(got.entry, setup) == gist(entry, setup) else "wrong"
    return "guessed" if isinstance(got, Likely) and gist(got.entries[0], setup) == gist(entry, setup) else "missed"
