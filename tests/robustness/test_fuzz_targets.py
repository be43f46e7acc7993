import pytest

from fuzz.seeds import SEEDS
from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_each_target_holds_on_its_seeds(name, tmp_path):
    assert SEEDS[name]
    for seed in SEEDS[name]:
        TARGETS[name](seed, tmp_path)
