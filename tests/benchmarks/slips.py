"""How often a slip that clashes only later is found: `python -m tests.benchmarks.slips [GAMES]`.

One round of a game is mistyped, and the game is checked at the entry where it first becomes impossible.
"""

import sys
from dataclasses import replace
from random import Random
from time import process_time

import sleuth
from sleuth import Refutation, Suggestion
from sleuth.arena import play_game
from sleuth.clue.deduction import logic
from sleuth.clue.model.evidence import Evidence, entry_facts
from sleuth.clue.notation.writer import written
from sleuth.clue.notebook import findings_of
from sleuth.core.game import transcript_of
from tests.clue.games import simulate

SLIPS_A_GAME = 12


def wrong_refuter(entry, setup, random):
    answers = [[Refutation(player)] for player in setup.after(entry.player)] + [[]]
    refuters = [shown.player for shown in entry.refutations]
    typed = random.choice([answer for answer in answers if [shown.player for shown in answer] != refuters])
    if entry.player == setup.me and typed and entry.refutations:
        typed = [replace(typed[0], card=entry.refutations[0].card)]
    return replace(entry, refutations=typed, passed=())


def wrong_card(entry, setup, random):
    meant, edition = random.choice(entry.cards), setup.edition
    typed = random.choice([card for card in edition.of_kind(edition.kind(meant)) if card != meant])
    shown = [replace(one, card=typed) if one.card == meant else one for one in entry.refutations]
    return replace(entry, cards=[typed if card == meant else card for card in entry.cards], refutations=shown)


def late_clashes(notes, random, *, overheard):
    """Each game with a slip, up to its clash, with the slip's number and its true line."""
    setup, entries = findings_of(notes).setup, notes.entries
    rounds = [
        number
        for number, entry in enumerate(entries, 1)
        if isinstance(entry, Suggestion)
        and not (overheard and setup.me in (entry.player, *(shown.player for shown in entry.refutations)))
    ]
    for number in random.sample(rounds, min(len(rounds), SLIPS_A_GAME)):
        meant = entries[number - 1]
        slipped = transcript_of(notes).edit(number, random.choice([wrong_refuter, wrong_card])(meant, setup, random))
        clash = logic.first_impossible(Evidence.gather(setup), entry_facts(setup, slipped.entries))
        if number < clash <= len(entries):
            yield str(slipped.prefix(clash)), number, written(meant, setup)


def measure(name, games, *, overheard):
    first = in_three = 0
    times = []
    for seed, notes in enumerate(games):
        for text, number, line in late_clashes(notes, Random(seed), overheard=overheard):
            start = process_time()
            found = sleuth.check(text)
            times.append(process_time() - start)
            first += found.doubtful[0] == number
            in_three += (number, line) in [(one.entry, one.line) for one in found.corrections[:3]]
    shares = f"{first / len(times):.0%} | {in_three / len(times):.0%}"
    rounds = "overheard" if overheard else "any"
    print(f"| {name} | {rounds} | {len(times)} | {shares} | {max(times):.2f} s |", flush=True)


def bots(name):
    return lambda seed: play_game([name] * (3 + seed % 4), seed=seed).notes("Ann")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    print(
        "| Players | Slips in | Late clashes | Slip first | True line in three | Slowest |\n|---|---|---|---|---|---|"
    )
    for label, make in {
        "`sharp`": bots("sharp"),
        "`logic`": bots("logic"),
        "`family`": bots("family"),
        "Asking at random": lambda seed: simulate(seed, players=3 + seed % 4, entries=30).notes,
    }.items():
        played = [make(seed) for seed in range(count)]
        for only_overheard in (True, False):
            measure(label, played, overheard=only_overheard)
