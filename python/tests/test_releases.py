"""What was written against a release of the package works in this one."""

import inspect
import json
import operator
from pathlib import Path
from typing import get_type_hints

import pytest

import raywalk

STORED = Path(__file__).resolve().parents[2] / "tests/cases/stored"


@pytest.fixture(params=["1.1.0"])
def release(request):
    return json.loads((STORED / f"release-{request.param}/python.json").read_text())


def test_no_name_has_gone(release):
    for name, members in release["members"].items():
        public = getattr(raywalk, name)
        assert set(members) <= {*dir(public), *get_type_hints(public)}, name


def test_old_calls_still_bind(release):
    for name, old in release["calls"].items():
        new = inspect.signature(operator.attrgetter(name)(raywalk))
        assert list(new.parameters)[: len(old["positional"])] == old["positional"], name
        assert set(old["keywords"]) <= set(new.parameters), name
        new.bind(**dict.fromkeys(old["required"]))
