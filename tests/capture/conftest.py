import itertools
import textwrap

import pytest

import tkg
from tkg.capture.opening import open_capture

DECLARED = {"cut": "2024-12-31", "published": "2024-06-30", "licence": "CC0-1.0"}


class Workshop:
    """Writes small source files, and builds captures from them."""

    def __init__(self, folder):
        self.folder = folder
        self._numbers = itertools.count(1)

    def file(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return path

    def build(self, *sources, **options):
        """A source is a path, or the text of a table. An option given as None is left out."""
        paths = [self.file(f"table{n}.csv", s) if isinstance(s, str) else s for n, s in enumerate(sources, 1)]
        output = self.folder / f"capture{next(self._numbers)}"
        return open_capture(tkg.build_capture(paths, output, **DECLARED | options).folder)

    def recipe(self, text):
        return self.build(self.file("recipe.toml", text), **dict.fromkeys(DECLARED))

    def refusal(self, *sources, **options):
        with pytest.raises(tkg.TkgError) as raised:
            self.build(*sources, **options)
        assert not list(self.folder.glob(".capture*"))
        return str(raised.value)

    @staticmethod
    def terms(capture, known_at=None):
        store = open_capture(capture.folder, known_at).store
        return [(f.object.name, f.start and f.start.iso, f.end and f.end.iso, f.end_kind) for f in store.all_facts()]


@pytest.fixture
def shop(tmp_path):
    return Workshop(tmp_path)


@pytest.fixture
def mayors(shop):
    return shop.file(
        "mayors.csv",
        """
        subject,relation,object,start,end
        Eastby,mayor,Ann Oak,2001-05-01,2009-05-01
        Eastby,mayor,Zoë Birch,2009-05-01,
        """,
    )
