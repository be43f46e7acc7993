"""A misspelt cue would silently match nothing, so every name that the code asks for is held against the lists."""

import ast
import tomllib
from pathlib import Path

import tkg

PACKAGE = Path(tkg.__file__).parent
LISTS = tomllib.loads((PACKAGE / "language/words/cues.toml").read_text(encoding="utf-8"))
GIVEN_BY_THE_SCANNER = {
    "name", "role", "time", "ordinal", "mark", "unread", "plural", "surname", "pronoun", "approximate",
    "verb", "verb_s", "verb_ed", "verb_ing", "participle",
}  # fmt: skip
MODULES = [ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")]


def strings(node, constants):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.Starred):
        yield from strings(constants.get(getattr(node.value, "id", None)), constants)
    elif isinstance(node, ast.Tuple):
        for item in node.elts:
            yield from strings(item, constants)


def names_given_to(*functions):
    for module in MODULES:
        constants = {
            node.targets[0].id: node.value
            for node in module.body
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
        }
        for call in (node for node in ast.walk(module) if isinstance(node, ast.Call)):
            if getattr(call.func, "attr", getattr(call.func, "id", None)) in functions:
                yield from (name for argument in call.args for name in strings(argument, constants))


def test_every_cue_that_is_asked_for_exists():
    asked = set(names_given_to("has", "first_with", "words_for"))
    assert len(asked) > 50
    assert asked - GIVEN_BY_THE_SCANNER - LISTS["cues"].keys() == set()


def test_every_plain_list_that_is_asked_for_exists():
    assert set(names_given_to("plain_words")) - LISTS["plain"].keys() == set()


def test_every_list_is_used():
    written = {node.value for module in MODULES for node in ast.walk(module) if isinstance(node, ast.Constant)}
    assert {*LISTS["cues"], *LISTS["plain"]} - written == set()
