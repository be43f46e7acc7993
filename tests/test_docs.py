import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import click
import pytest

import tkg
from tests.commands import commands
from tkg.sparql.library import named_queries

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
MANUAL = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
NOTES = [page for folder in ("benchmarks", "examples", "loaders") for page in sorted((ROOT / folder).rglob("*.md"))]
PAGES = [*MANUAL, ROOT / "CONTRIBUTING.md", *NOTES]

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, *languages):
    return [code for language, code in FENCE.findall(text_of(page)) if language in languages]


def prose(page):
    return FENCE.sub("", text_of(page))


def headings(page):
    """As GitHub spells them in links."""
    titles = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """Stands for the repository's root, so that what the examples write is thrown away."""
    for folder in ("examples", "loaders", "queries"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)


def readme_commands():
    for block in blocks(ROOT / "README.md", "sh", "bash", "console"):
        for line in block.replace("\\\n", " ").splitlines():
            if found := re.search(r"(?:^(?:\$ )?|\.venv/bin/)(tkg .*)", line):
                yield found[1]


@pytest.mark.usefixtures("checkout")
def test_the_readmes_commands_run():
    """A command that is meant to exit with another status than 0 says so in a comment: `# exits 1`."""
    lines = list(readme_commands())
    assert lines
    define = f'tkg() {{ {shlex.quote(sys.executable)} -m tkg "$@"; }}'
    for line in lines:
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", f"{define}; {line}"],
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
        )
        stated = re.search(r"#.*\bexits? (\d)", line)
        assert done.returncode == (int(stated[1]) if stated else 0), f"{line}\n{done.stdout}{done.stderr}"


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("page", [page for page in MANUAL if blocks(page, "python")], ids=name_of)
def test_python_examples_run(page):
    names = {"__name__": "example"}
    for number, code in enumerate(blocks(page, "python"), 1):
        exec(compile(code, f"{name_of(page)}, example {number}", "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_resolve(page):
    def resolves(path, heading):
        target = page.parent / unquote(path) if path else page
        return target.exists() and (not heading or heading in headings(target))

    assert [link for link in LINK.findall(prose(page)) if not resolves(*link)] == []


def test_the_readme_links_to_every_page():
    linked = {os.path.normpath(path) for path, _ in LINK.findall(prose(ROOT / "README.md"))}
    assert {name_of(page) for page in DOCS.glob("*.md")} - linked == set()


@pytest.mark.parametrize(("name", "command"), commands().items(), ids=commands())
def test_a_command_and_its_options_are_documented(name, command):
    """On the page of commands, on the page that its row there links to, or with the options that reach models."""
    index = text_of(DOCS / "commands.md")
    (row,) = re.findall(rf"^\| `{name}[ `].*", index, re.MULTILINE)
    reaching_models = text_of(DOCS / "judges.md").partition("## Reaching models")[2]
    described = set(re.findall(r"--[a-z-]+", index + text_of(DOCS / LINK.search(row)[1]) + reaching_models))
    options = [option for option in command.params if isinstance(option, click.Option)]
    assert [option.opts for option in options if described.isdisjoint(option.opts)] == []


def test_every_name_query_and_variable_is_documented():
    source = "".join(map(text_of, (ROOT / "tkg").rglob("*.py")))
    wanted = {
        "python.md": [f"`tkg.{name}" for name in tkg.__all__],
        "sparql.md": [f"| `{name}` |" for name in named_queries()],
        "commands.md": [f"`{name}`" for name in re.findall(r'"(TKG_[A-Z_]+)"', source)],
    }
    assert [words for page, names in wanted.items() for words in names if words not in text_of(DOCS / page)] == []
