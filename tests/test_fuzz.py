"""`make fuzz` isn't part of CI, so this keeps its targets working."""

import pytest

from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_accepts_its_seeds(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seeds = list(TARGETS[name].seeds())
    assert seeds
    for seed in seeds:
        TARGETS[name].run(seed)
