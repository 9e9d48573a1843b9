"""What a release promises: its names, commands, JSON and saved games. Add to these lists, and never take away."""

import dataclasses
import enum
import importlib
import inspect
import json
from pathlib import Path

import pytest
import typer

from sleuth import Notebook
from sleuth.cli.main import app
from sleuth.clue.model.edition import editions
from sleuth.clue.notation.writer import written
from sleuth.hats import Circle

TESTS = Path(__file__).parent
CLUE, HATS = TESTS / "clue" / "version-1.clue", TESTS / "hats" / "version-1.hats"
PROMISED = json.loads((TESTS / "promises.json").read_text(encoding="utf-8"))


def parameters(function):
    parts = inspect.signature(function).parameters.values()
    bare = [part.replace(annotation=part.empty) for part in parts if part.name != "self" and part.name[0] != "_"]
    return str(inspect.Signature(bare))


def api():
    """Each public name, with its parameters if it has any."""
    found = {}
    for package in map(importlib.import_module, ("sleuth", "sleuth.hats", "sleuth.arena")):
        for name in package.__all__:
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            plain_class = inspect.isclass(thing) and not issubclass(thing, enum.Enum | Exception)
            found[path] = parameters(thing) if plain_class or inspect.isfunction(thing) else ""
            if plain_class:
                fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
                for member in sorted({*dir(thing), *(field.name for field in fields)}):
                    value = getattr(thing, member, None)
                    if not member.startswith("_"):
                        found[f"{path}.{member}"] = parameters(value) if inspect.isroutine(value) else ""
    return found


def command_line(command=None, name="sleuth"):
    """Each command, with its arguments and options."""
    command = command or typer.main.get_command(app)
    parts = [option for part in command.params for option in part.opts]
    found = {name: parts} if parts else {}
    for word, subcommand in getattr(command, "commands", {}).items():
        found |= command_line(subcommand, f"{name} {word}")
    return found


def shape(value):
    """The keys of some JSON. Of a list, those of its first item; of a table by card or place, its first row's."""
    if isinstance(value, list):
        return [shape(item) for item in value[:1]]
    if not isinstance(value, dict):
        return type(value).__name__
    return {
        key: shape(item) for key, item in list(value.items())[: 1 if "krusty" in value or len(value) > 14 else None]
    }


def json_shapes(run, folder):
    (folder / "slip.clue").write_text(CLUE.read_text(encoding="utf-8") + "Ben has Lisa\n", encoding="utf-8")
    commands = {
        "show": ["show", CLUE, "--read-table"],
        "why": ["why", CLUE, "glove"],
        "check": ["check", folder / "slip.clue"],
        "advise": ["advise", CLUE],
        "arena": ["arena", "--games", 1],
        "hats show": ["hats", "show", HATS],
        "hats advise": ["hats", "advise", HATS],
        "hats arena": ["hats", "arena", "--games", 1],
    }
    return {name: shape(json.loads(run(*args, "--json").out)) for name, args in commands.items()}


def clue_sample():
    notes = Notebook.load(CLUE)
    return {"deals": notes.deals, "entries": [written(entry, notes._setup) for entry in notes.entries]}


def assert_takes_the_same_calls(name, promised, found):
    """A signature may gain optional parameters, after those that it had or by keyword."""
    if promised == found:
        return
    texts = (text.replace("<factory>", "...") for text in (promised, found))
    old, new = (inspect.signature(eval(f"lambda {text[1:-1]}: None")).parameters for text in texts)
    positional = [part for part in old.values() if part.kind is not part.KEYWORD_ONLY]
    assert list(new.values())[: len(positional)] == positional, name
    assert all(new.get(word) == part for word, part in old.items()), name
    assert all(part.default is not part.empty for word, part in new.items() if word not in old), name


def only_promised(found, promised):
    """The shape of some JSON without the keys that came later."""
    if isinstance(found, dict) and isinstance(promised, dict):
        return {key: only_promised(item, promised[key]) for key, item in found.items() if key in promised}
    if isinstance(found, list) and isinstance(promised, list):
        return [only_promised(item, model) for item, model in zip(found, promised, strict=False)]
    return found


def test_the_library():
    found = api()
    for name, promised in PROMISED["library"].items():
        assert name in found
        assert_takes_the_same_calls(name, promised, found[name])


def test_the_commands():
    found = command_line()
    for name, promised in PROMISED["commands"].items():
        assert [part for part in found[name] if part in promised] == promised


def test_the_json(sleuth, tmp_path):
    assert only_promised(json_shapes(sleuth, tmp_path), PROMISED["json"]) == PROMISED["json"]


def test_a_version_1_clue_game_keeps_its_meaning():
    assert clue_sample() == PROMISED["version-1.clue"]


@pytest.mark.parametrize(("game", "path"), [(Notebook, CLUE), (Circle, HATS)])
def test_a_version_1_game_opens_whole(game, path):
    assert str(game.load(path)) == path.read_text(encoding="utf-8")


def test_no_new_name_changes_what_an_old_prefix_means():
    for name, cards in PROMISED["card names"].items():
        edition = editions()[name]
        assert {card: " | ".join(edition.spellings(card)) for card in edition.ids} == cards, (
            "list it under `name_sets` or `spellings`"
        )
