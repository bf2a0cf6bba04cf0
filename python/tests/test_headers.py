"""The package's copies of the C declarations agree with the headers."""

import ctypes
import os
import re
import subprocess
from pathlib import Path

from raywalk import Options, _structs
from raywalk._library import PROTOTYPES

ROOT = Path(__file__).resolve().parents[2]
STRUCTS = {
    "rw" + re.sub("([A-Z])", r"_\1", name).lower(): value
    for name, value in vars(_structs).items()
    if isinstance(value, type) and ctypes.Structure in value.__bases__
}


def claims():
    for name, struct in STRUCTS.items():
        yield f"sizeof({name}) == {ctypes.sizeof(struct)}"
        yield f"_Alignof({name}) == {ctypes.alignment(struct)}"
        # Later fields may be taken out of the reserved room.
        for field in (field for field, _ in struct._fields_ if field != "reserved"):
            yield f"offsetof({name}, {field}) == {getattr(struct, field).offset}"
            yield f"sizeof((({name} *)0)->{field}) == {getattr(struct, field).size}"
    for name, value in vars(_structs).items():
        if name.startswith("RW_"):
            yield f"{name} == {value}"


def compile_claims(all_claims):
    text = "#include <raywalk/raywalk.h>\n"
    text += "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in all_claims)
    command = [os.environ.get("CC", "cc"), "-fsyntax-only", "-I", ROOT / "include", "-xc", "-"]
    return subprocess.run(command, input=text, text=True, capture_output=True, check=False)


def test_sizes_offsets_and_constants():
    assert "rw_renderer_desc" in STRUCTS
    result = compile_claims(claims())
    assert result.returncode == 0, result.stderr


def test_a_wrong_offset_is_noticed():
    assert (
        "offsetof(rw_frame, time) == 4" in compile_claims(["offsetof(rw_frame, time) == 4"]).stderr
    )


def test_functions_have_their_parameters():
    headers = "".join(path.read_text() for path in (ROOT / "include/raywalk").glob("*.h"))
    declared = dict(re.findall(r"RW_API [^(;]*?(rw_\w+)\(([^)]*)\)", headers))
    for name, (_, *parameters) in PROTOTYPES.items():
        count = 0 if declared[name] == "void" else declared[name].count(",") + 1
        assert len(parameters) == count, name


def test_every_setting_of_a_scene_is_a_keyword():
    names = re.findall(
        r'^    \{"([a-z-]+)", [A-Z]', (ROOT / "src/scene/options.c").read_text(), re.M
    )
    keywords = {"lamps" if name == "lamp" else name.replace("-", "_") for name in names}
    assert "eye" in keywords
    assert keywords <= set(Options.__annotations__)
