"""Loads libraywalk, and declares the functions that the package calls."""

import ctypes
import os
from ctypes import POINTER, c_bool, c_char_p, c_double, c_size_t, c_uint, c_void_p
from pathlib import Path
from typing import Any

from . import _structs as c

_SHADER = POINTER(c.RendererDesc)
_OBJECT = _LOG = c_void_p
_SET = (c_bool, _OBJECT, c_char_p, POINTER(c_double), c_size_t, _LOG)
_SET_TEXTURE = (c_bool, _OBJECT, POINTER(c.Binding), _LOG)
_DESTROY = (None, _OBJECT)
_NAME = (c_char_p, c_uint)

# The result, and then the parameters.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "rw_library_version": (c_char_p,),
    "rw_severity_name": _NAME,
    "rw_code_name": _NAME,
    "rw_dialect_name": _NAME,
    "rw_device_kind_name": _NAME,
    "rw_pass_name": _NAME,
    "rw_log_create": (_LOG,),
    "rw_log_destroy": _DESTROY,
    "rw_log_count": (c_size_t, _LOG),
    "rw_log_entry": (POINTER(c.Diagnostic), _LOG, c_size_t),
    "rw_diagnostic_spell": (c_size_t, POINTER(c.Diagnostic), c_bool, c_char_p, c_size_t),
    "rw_budget_create": (_OBJECT, POINTER(c.BudgetDesc), _LOG),
    "rw_budget_cancel": (None, _OBJECT),
    "rw_budget_destroy": _DESTROY,
    "rw_scene_options_create": (_OBJECT,),
    "rw_scene_options_set": (c_bool, _OBJECT, c_char_p, c_char_p, _LOG),
    "rw_scene_options_describe": (c.SceneDesc, _OBJECT),
    "rw_scene_options_destroy": _DESTROY,
    "rw_renderer_create": (_OBJECT, _SHADER, _LOG),
    "rw_renderer_describe": (POINTER(c.RendererInfo), _OBJECT),
    "rw_renderer_set": _SET,
    "rw_renderer_set_texture": _SET_TEXTURE,
    "rw_renderer_uniform": (c_bool, _OBJECT, c_size_t, POINTER(c.UniformInfo)),
    "rw_renderer_draw": (c_bool, _OBJECT, POINTER(c.Frame), c.Rows, _LOG),
    "rw_renderer_destroy": _DESTROY,
    "rw_function_create": (_OBJECT, _SHADER, POINTER(c.FunctionDesc), _LOG),
    "rw_function_describe": (POINTER(c.FunctionInfo), _OBJECT),
    "rw_function_set": _SET,
    "rw_function_set_texture": _SET_TEXTURE,
    "rw_function_call": (c_bool, _OBJECT, POINTER(c.Call), _LOG),
    "rw_function_destroy": _DESTROY,
    "rw_mesh_create": (_OBJECT, _SHADER, POINTER(c.MeshDesc), _LOG),
    "rw_mesh_describe": (POINTER(c.MeshInfo), _OBJECT),
    "rw_mesh_destroy": _DESTROY,
    "rw_mesh_format_of_path": (c_uint, c_char_p),
    "rw_mesh_format_up": (c_uint, c_uint),
    "rw_mesh_file_open": (_OBJECT, c_char_p, _LOG),
    "rw_mesh_file_write": (c_bool, _OBJECT, _OBJECT, _LOG),
    "rw_mesh_file_destroy": _DESTROY,
    "rw_job_create": (_OBJECT, _SHADER, POINTER(c.JobDesc), _LOG),
    "rw_job_run": (c_bool, _OBJECT, _LOG),
    "rw_job_file": (c_char_p, _OBJECT, c_size_t),
    "rw_job_destroy": _DESTROY,
    "rw_probe_create": (POINTER(c.Probe), _SHADER, POINTER(c.ProbeDesc), _LOG),
    "rw_probe_destroy": _DESTROY,
}


def _load() -> ctypes.CDLL:
    path = os.environ.get("RAYWALK_LIBRARY") or str(Path(__file__).with_name("libraywalk.so"))
    try:
        library = ctypes.CDLL(path)
        for name, (result, *parameters) in PROTOTYPES.items():
            function = getattr(library, name)
            function.restype = result
            function.argtypes = parameters
    except (OSError, AttributeError) as error:
        raise ImportError(
            f"raywalk cannot load its C library: {error}. A wheel needs the system libraries "
            "that it was built against, and a checkout needs RAYWALK_LIBRARY=build/libraywalk.so"
        ) from error
    return library


# ctypes releases the GIL for each call.
lib = _load()


def decode(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")
