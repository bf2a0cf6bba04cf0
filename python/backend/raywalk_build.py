"""The build backend (PEP 517): CMake builds the library, and this packs it with the package.

It needs only the standard library, so pip can build with no network. Run as a program, it packs a
library that is built already: raywalk_build.py LIBRARY FOLDER
"""

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = "CMakeLists.txt LICENSE README.md pyproject.toml cmake glsl include python src web"


def version() -> str:
    """From the header, as CMake's is."""
    header = (ROOT / "include/raywalk/api.h").read_text(encoding="utf-8")
    return str(re.findall(r'#define RW_VERSION "(.+)"', header)[0])


def metadata() -> bytes:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = [
        "Metadata-Version: 2.1",
        f"Name: {project['name']}",
        f"Version: {version()}",
        f"Summary: {project['description']}",
        f"License: {project['license']['text']}",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {dependency}" for dependency in project["dependencies"]),
        "Description-Content-Type: text/markdown",
        "",
        (ROOT / project["readme"]).read_text(encoding="utf-8"),
    ]
    return "\n".join(lines).encode()


def record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack(library: Path, folder: Path) -> Path:
    """ctypes ties the wheel to a platform, but to no version of Python."""
    tag = "py3-none-" + re.sub(r"[-.]", "_", sysconfig.get_platform())
    info = f"raywalk-{version()}.dist-info"
    package = ROOT / "python/raywalk"
    paths = [*sorted(package.glob("*.py")), package / "py.typed"]
    files = {f"raywalk/{path.name}": path.read_bytes() for path in paths}
    files["raywalk/libraywalk.so"] = library.read_bytes()
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = metadata()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: raywalk\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    records = "".join(record(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{records}{info}/RECORD,,\n".encode()
    wheel = folder / f"raywalk-{version()}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


def build_library(folder: str) -> Path:
    advice = "docs/install.md lists what the build needs, and `scripts/setup build` installs it"
    for program in ("cmake", "ninja"):
        if not shutil.which(program):
            sys.exit(f"raywalk: there is no {program} on the PATH; {advice}")
    options = ["-DRAYWALK_VIEWER=OFF", *shlex.split(os.environ.get("CMAKE_OPTIONS", ""))]
    for arguments in (
        ["-S", str(ROOT), "-B", folder, "-G", "Ninja", *options],
        ["--build", folder, "--target", "raywalk_shared"],
    ):
        if subprocess.run(["cmake", *arguments], check=False).returncode:
            sys.exit(f"raywalk: the C library was not built; {advice}")
    return Path(folder, "libraywalk.so")


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return pack(build_library(folder), Path(wheel_directory)).name


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: object = None
) -> str:
    """Without this, pip would build the library before it had looked at the dependencies."""
    info = Path(metadata_directory, f"raywalk-{version()}.dist-info")
    info.mkdir()
    (info / "METADATA").write_bytes(metadata())
    return info.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    def keep(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        return None if "__pycache__" in entry.name else entry

    stem = f"raywalk-{version()}"
    with tarfile.open(Path(sdist_directory, f"{stem}.tar.gz"), "w:gz") as archive:
        for name in SOURCES.split():
            archive.add(ROOT / name, f"{stem}/{name}", filter=keep)
        entry = tarfile.TarInfo(f"{stem}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return f"{stem}.tar.gz"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: raywalk_build.py LIBRARY FOLDER")
    print(f"The wheel is {pack(Path(sys.argv[1]), Path(sys.argv[2]))}")
