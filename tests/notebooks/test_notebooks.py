import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[2] / "notebooks"
NAMES = ["correct-for-when", "timelines-with-sparql", "staleness-audit"]


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def texts(notebook):
    """All that a reader sees but the plots, whose bytes depend on the fonts at hand."""
    return [
        output.get("text") or output.data.get("text/html") or output.data["text/plain"] for output in outputs(notebook)
    ]


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_runs_and_draws(name, tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    notebook = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)
    client = NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}})
    assert client.create_kernel_manager().ip == "127.0.0.1"
    client.execute()
    drawn = [output.get("data", {}) for output in outputs(notebook)]
    assert any("image/png" in data for data in drawn)
    assert any("<svg" in data.get("text/html", "") for data in drawn)


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_is_saved_with_its_pictures_and_uses_only_public_names(name):
    notebook = nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)
    assert any("image/png" in output.get("data", {}) for output in outputs(notebook))
    assert not re.search(r"/(tmp|home|Users)/", "".join(texts(notebook)))
    assert not re.search(r"(from|import) tkg\.", "".join(cell.source for cell in notebook.cells))
