"""Draws GLSL shaders into NumPy arrays, calls their functions on arrays, and meshes solids."""

from ._errors import Diagnostic, Error, ShaderWarning, Timeout
from ._function import Function, Value
from ._library import lib as _lib
from ._mesh import Mesh, mesh
from ._options import Options
from ._probe import Loop, Probe, Probed, Watched
from ._shader import Shader, render

__version__: str = _lib.rw_library_version().decode()

__all__ = [
    "Diagnostic",
    "Error",
    "Function",
    "Loop",
    "Mesh",
    "Options",
    "Probe",
    "Probed",
    "Shader",
    "ShaderWarning",
    "Timeout",
    "Value",
    "Watched",
    "mesh",
    "render",
]
