import ast
import gettext
import io
from string import Formatter

import pytest

from sleuth.core.language import percent
from tests.translations import CATALOGUES, calls, catalogue, compiled, messages


def fields(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])
def test_every_message_is_translated_with_its_fields(path):
    translations = {message.id: message for message in catalogue(path) if message.id}
    assert set(translations) == set(messages()), "run `python -m tests.translations`"
    for source, message in translations.items():
        english, forms = (source[-1], message.string) if message.pluralizable else (source, [message.string])
        assert all(forms), source
        assert not message.fuzzy, source
        assert all(fields(form) - {"n"} == fields(english) - {"n"} for form in forms), source
    shipped, fresh = (
        gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": "the header names Babel's version"}
        for data in (path.with_suffix(".mo").read_bytes(), compiled(path))
    )
    assert shipped == fresh, "run `python -m tests.translations`"


def test_no_sentence_is_shown_without_translation():
    shown = {"say", "refuse", "ask", "confirm", "choose", "Expected", "Command", "labelled"}
    for name, call in calls():
        sentence = name in shown or name.endswith(("Error", "Contradiction"))
        for text in [*(call.args[:1] if sentence else ()), *(k.value for k in call.keywords if k.arg == "help")]:
            assert not (isinstance(text, ast.Constant) and text.value), ast.unparse(call)


@pytest.mark.parametrize(
    ("env", "args", "word"),
    [
        ({"LC_ALL": "fr_FR.UTF-8"}, [], "cartes"),
        ({"LANGUAGE": "de:fr"}, [], "cartes"),
        ({"LC_ALL": "fr_CA"}, ["--lang", "en"], "cards"),
        ({}, ["--lang=fr"], "cartes"),
        ({"LC_ALL": "de_DE"}, [], "cards"),
    ],
)
def test_the_language_comes_from_the_flag_or_else_the_locale(sleuth, monkeypatch, env, args, word):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    assert word in sleuth(*args, "editions").out
    assert word in sleuth(*args, "--help").out


def test_only_a_proof_rounds_to_all_or_nothing():
    assert [percent(chance) for chance in (0, 0.004, 0.5, 0.996, 1)] == ["<1%", "<1%", "50%", ">99%", ">99%"]
    assert [percent(chance, proved=True) for chance in (0, 1)] == ["0%", "100%"]
