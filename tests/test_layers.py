import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "tkg"

# Each layer may import those named, and whatever they may.
STANDS_ON = {
    "model": [],
    "graph": ["model"],
    "capture": ["graph"],
    "tables": ["model"],
    "parallel": ["model"],
    "ingest": ["capture", "tables", "parallel"],
    "language": ["graph"],
    "linking": ["language"],
    "conversation": ["linking"],
    "claims": ["conversation"],
    "verifier": ["graph"],
    "pipeline": ["capture", "claims", "verifier"],
    "evaluation": ["pipeline", "tables", "parallel"],
    "sparql": ["pipeline", "ingest"],
    "judge": ["evaluation"],
    "server": ["judge", "sparql"],
    "integrations": ["judge"],
    "cli": ["server", "integrations"],
}
NETWORK = {"SPARQLWrapper", "urllib.request", "http.client", "httpx", "requests", "openai"}


def allowed(layer):
    return {layer}.union(*map(allowed, STANDS_ON[layer]))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(STANDS_ON) - {"parallel"}


@pytest.mark.parametrize("layer", STANDS_ON)
def test_imports_point_downwards(layer):
    upwards = {
        (path.name, module)
        for path in (PACKAGE / layer).rglob("*.py")
        for module in imports(path)
        if module.startswith("tkg.") and module.split(".")[1] not in allowed(layer)
    }
    assert upwards == set()


def test_language_sees_no_timeline():
    seen = {module for path in (PACKAGE / "language").rglob("*.py") for module in imports(path)}
    assert not seen & {"tkg.graph.graph", "tkg.graph.store", "tkg.model.timeline"}


def importing(module):
    return {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py") if module in imports(path)}


def test_only_the_stages_that_read_see_a_span():
    assert importing("tkg.language.span") == {"language", "linking", "conversation", "claims"}


def test_only_linking_calls_the_embedding():
    assert importing("tkg.linking.embedding") == {"linking"}


def test_only_fetching_and_judging_can_reach_the_network():
    reaching = {path.parent.name for path in PACKAGE.rglob("*.py") if NETWORK.intersection(imports(path))}
    assert reaching == {"fetch", "judge"}


def test_verify_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "tkg", "verify", "Tony Blair was UK PM in 2003"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in report.splitlines()}
    assert "pydantic" in loaded
    assert not loaded & {"rdflib", "networkx", "pyoxigraph", "rich", "jinja2", "cryptography", "openpyxl"}
