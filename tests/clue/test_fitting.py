"""The script that fits the table reading, on a small scale."""

import json

import numpy as np
import pytest

from sleuth.clue.deduction.behaviour import fitted
from tests.fitting import fit
from tests.fitting.logit import Choices, improved


def test_the_logit_finds_the_weights_that_made_the_choices():
    random, true = np.random.default_rng(0), np.array([1.5, -0.7, 0])
    cues, offered = random.normal(size=(4000, 4, 3)), np.tile([True, True, True, False], (4000, 1))
    taken = (cues @ true + random.gumbel(size=offered.shape))[:, :3].argmax(axis=1)
    weights = np.zeros(3)
    for _step in range(8):
        weights = improved(weights, Choices(cues, offered, taken, np.arange(4000)), np.ones(4000))
    assert weights == pytest.approx(true, abs=0.1)


def test_a_small_fit_resembles_the_one_that_ships():
    small = json.loads(fit.as_json(fit.fit({"family": 90, "paper": 10}, reader_games=3)))
    shipped = json.loads(fitted.FILE.read_text(encoding="utf-8"))
    for data in (small, shipped):
        model, probes = fitted.model_from(data), {name: manner["probe"] for name, manner in data["manners"].items()}
        assert model.styles.manners.sum(axis=1) == pytest.approx(1, abs=1e-3)
        assert model.companies.styles.sum(axis=1) == pytest.approx(1, abs=1e-3)
        assert probes["clinging"]["named last"] > 1 > probes["paper"]["named last"]
        assert data["styles"]["paper"]["asks again"] < 0.05 < 0.5 < data["styles"]["child"]["asks again"]
        assert data["companies"]["people"]["prior"] == fit.PEOPLE_PRIOR
