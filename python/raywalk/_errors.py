"""The library's diagnostics, as exceptions and warnings."""

import ctypes
import inspect
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

from . import _structs as c
from ._library import decode, lib

# The library's names for those settings whose keywords are different.
_KEYWORDS = {
    "binding": "textures",
    "bindings": "textures",
    "bytes": "max_memory",
    "has_alpha": "alpha",
    "id": "shader_id",
    "is_linear": "linear",
    "is_looped": "loop",
    "lamp": "lamps",
    "output": "path",
    "pass": "render_pass",
    "resumes": "resume",
    "rw_find_mistakes": "raywalk check --run",
    "seconds": "timeout",
}


@dataclass(frozen=True)
class Diagnostic:
    """An error, a warning or a note. As a string, it shows its line with a caret."""

    severity: str
    code: str
    message: str
    file: str | None
    line: int | None
    column: int | None
    pixel: tuple[int, int] | None
    text: str

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """The library refused or failed. `code` is the stable code of the first error."""

    def __init__(self, message: str, code: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.diagnostics = tuple(diagnostics)

    # Pools of processes pickle their exceptions.
    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (str(self), self.code, self.diagnostics)


class Timeout(Error, TimeoutError):
    """A call took longer than its `timeout`."""


class ShaderWarning(UserWarning):
    """A warning from the library."""


def _respell(match: re.Match[str]) -> str:
    return f"`{_KEYWORDS.get(match[1], match[1].replace('-', '_'))}`"


def _read_entry(original: c.Diagnostic) -> Diagnostic:
    entry = c.Diagnostic.from_buffer_copy(original)
    message = re.sub(r"`([a-z_-]+)`", _respell, decode(entry.message))
    entry.message = message.encode()
    text = ctypes.create_string_buffer(lib.rw_diagnostic_spell(entry, False, None, 0) + 1)
    lib.rw_diagnostic_spell(entry, False, text, len(text))
    return Diagnostic(
        severity=decode(lib.rw_severity_name(entry.severity)),
        code=decode(lib.rw_code_name(entry.code)),
        message=message,
        file=decode(entry.file) or None,
        line=entry.line or None,
        column=entry.column if entry.line else None,
        pixel=(entry.pixel_x, entry.pixel_y) if entry.has_pixel else None,
        text=decode(text.value).rstrip(),
    )


def read_log(log: int) -> tuple[Diagnostic, ...]:
    count = lib.rw_log_count(log)
    return tuple(_read_entry(lib.rw_log_entry(log, index).contents) for index in range(count))


def error_from(diagnostics: Sequence[Diagnostic]) -> Error:
    code = next((entry.code for entry in diagnostics if entry.severity == "error"), "other")
    return Error("\n".join(map(str, diagnostics)), code, diagnostics)


def warn_of(diagnostics: Sequence[Diagnostic]) -> None:
    """Gives the warnings to Python, at the line that called the package."""
    level = 1
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level += 1
        frame = frame.f_back
    for entry in diagnostics:
        if entry.severity == "warning":
            warnings.warn(entry.text, ShaderWarning, stacklevel=level)
