"""What the table reading makes of small positions, and of simulated games."""

import json

import pytest

from tests.clue.games import deck, game, simulate


@pytest.mark.parametrize(
    "table",
    [
        {"players": 4, "entries": 9, "odd": 0.3},
        {"players": 3, "entries": 300},
        {"players": 5, "entries": 6, "seated": False, "down": 2, "up": 1},
        {"edition": "master-detective", "players": 10, "entries": 5},
        {"edition": deck(1, 2, 33), "players": 3, "entries": 8},
    ],
    ids=["usual", "long", "onlooker", "master detective", "lopsided"],
)
def test_reading_the_table_changes_no_tick_and_rules_nothing_out(table):
    notes = simulate(5, **table).notes
    report = notes.report(read_table=True)
    read = report.pop("read_table")
    assert report == notes.report()
    for card, row in read["odds"].items():
        assert {holder: {0: False, 1: True}.get(chance) for holder, chance in row.items()} == report["proved"][card]
        assert sum(row.values()) == pytest.approx(1, abs=1e-4)
    assert {tuple(s["cards"]) for s in read["solutions"] if s["probability"]} == {s.cards for s in notes.solutions()}
    assert len(json.loads(json.dumps(notes.advise().report()))["suggestions"]) == len(notes.cards("room"))


def test_whoever_bluffs_with_weapons_may_bluff_with_suspects():
    def holds_marge(*weapons):
        rounds = [f"ben marge {weapon} krustylu cleo" for weapon in weapons]
        return game("ben has glove, donut", "cleo has krustylu", *rounds).odds("marge", "Ben", read_table=True)

    assert holds_marge("glove", "sling", "donut") > 1.3 * holds_marge("pluto", "sling", "sax")
