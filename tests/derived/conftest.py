from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def velmark(run_tkg, tmp_path_factory):
    folder = tmp_path_factory.mktemp("derived") / "capture"
    dates = ("--cut", "2025-06-30", "--published", "2025-06-30", "--licence", "CC0-1.0")
    run_tkg("capture", "build", *sorted(Path(__file__).parent.glob("*.csv")), *dates, "-o", folder)
    return folder
