import itertools

import pytest

from tests.ingest.wikidata.wikibase import built, dump


@pytest.fixture
def build(tmp_path):
    """Build a capture and open it. Each argument is a file: its text or bytes, or the entities of a dump."""
    numbers = itertools.count()

    def run(*files, names=None, **options):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        paths = [folder / name for name in names or [f"file{number}" for number in range(len(files))]]
        for path, content in zip(paths, files, strict=True):
            content = dump(content) if isinstance(content, list) else content
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return built(paths, folder / "capture", **options)

    return run
