"""Earlier positions, progress, and ticks that don't wait."""

import numpy as np
import pytest

from sleuth import Notebook
from sleuth.clue.deduction import history, progress
from sleuth.clue.deduction.odds import counting
from sleuth.clue.notebook import findings_of
from tests.benchmarks.stalls import tangled
from tests.clue.games import simulate


@pytest.fixture(scope="module")
def slow_game():
    return tangled(0, 10, 16)


def test_each_position_is_that_of_the_game_cut_short():
    notes = simulate(3, entries=24, odd=0.2).notes
    positions = history.positions(findings_of(notes))
    afresh = [findings_of(Notebook.parse(str(notes.at(count)))) for count in range(25)]
    assert [position.may_hold for position in positions] == [position.may_hold for position in afresh]
    assert [position.odds.deals for position in positions] == [position.odds.deals for position in afresh]
    first = {card: [card in one.envelope for one in afresh].index(True) for card in afresh[-1].envelope}
    assert history.first_provable(findings_of(notes)) == first != {}


def test_rough_odds_keep_their_margin(slow_game):
    findings = findings_of(Notebook.parse(slow_game))
    rough = findings.at(16, rough=True).odds
    assert 0 < rough.margin <= 0.05
    assert np.abs(rough.cells - findings.odds.cells).max() < 2 * rough.margin


def test_ticks_do_not_wait_for_slow_odds(slow_game, monkeypatch):
    monkeypatch.setattr(counting, "count", lambda *_args: pytest.fail("the odds were counted"))
    notes = Notebook.parse(slow_game)
    notes.record("Ann has suspect 00, suspect 01, suspect 02, suspect 03")
    assert not findings_of(notes).odds_are_quick
    assert notes.proved("weapon-00", "Ann") is False


def test_progress_only_rises_and_its_watcher_can_stop_the_work(slow_game):
    findings, shares = findings_of(Notebook.parse(slow_game)), []

    def watcher(share):
        shares.append(share)
        if share > 0.3:
            raise KeyboardInterrupt

    with progress.watching(watcher), pytest.raises(KeyboardInterrupt):
        history.positions(findings)
    assert shares == sorted(shares)
    assert 0.3 < shares[-1] < 0.5
    assert findings.at(1).odds.deals
