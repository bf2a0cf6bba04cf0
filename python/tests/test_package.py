"""The wheel, the source archive, the notebook and the manual's examples."""

import importlib
import json
import os
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

import raywalk

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def backend(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "python/backend")
    return importlib.import_module("raywalk_build")


def test_the_wheel_works_alone_and_has_the_commands_version(backend, library, program, tmp_path):
    version = subprocess.check_output([program, "--version"], text=True).split()[1]
    wheel = backend.pack(library, tmp_path)
    assert wheel.name.startswith(f"raywalk-{version}-py3-none-")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    assert (tmp_path / "raywalk/py.typed").exists()
    script = "import raywalk as r; print(r.__version__, r.Function('int f() { return 7; }', 'f')())"
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "RAYWALK_LIBRARY": ""}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == f"{version} 7\n"


def test_the_source_archive_has_what_builds_it(backend, tmp_path):
    with tarfile.open(tmp_path / backend.build_sdist(str(tmp_path))) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert {"PKG-INFO", "CMakeLists.txt", "python/backend/raywalk_build.py", "glsl"} <= names


def test_the_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = json.loads((ROOT / "examples/raywalk.ipynb").read_text())["cells"]
    names = {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["scene"]._repr_png_().startswith(b"\x89PNG")
    assert names["estimate"] == pytest.approx(names["solid"].volume, rel=0.05)
    assert {path.name for path in tmp_path.iterdir()} == {"ring.gif", "ring.stl"}


def test_the_manual_runs_and_names_every_keyword(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text()
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), {})
    assert {path.name for path in tmp_path.iterdir()} == {"ball.stl", "fade.mp4"}
    assert [name for name in raywalk.Options.__annotations__ if f"`{name}`" not in page] == []
