"""A shader with its options, from which the library's descriptors are made."""

import copy
import difflib
import math
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from ctypes import Array, c_double
from typing import Any

import numpy as np

from . import _arguments as check
from . import _structs as c
from ._calls import Call, process
from ._errors import Error
from ._library import lib
from ._options import Options
from ._textures import Input

_SECONDS_TO_2000 = 946_684_800
_Fields = dict[str, tuple[str, Callable[[str, object], object]]]


def _defines(name: str, value: object) -> object:
    def spell(macro: object) -> object:
        return str(macro).lower() if isinstance(macro, bool) else macro

    pairs = _mapping(name, value).items()
    return check.texts(name, [key if v is None else f"{key}={spell(v)}" for key, v in pairs])


# For each keyword that is one field: its name in C, and what checks it.
_SHADER_FIELDS: _Fields = {
    "confined": ("is_confined", check.flag),
    "defines": ("defines", _defines),
    "dialect": ("dialect", lambda name, value: check.choice(name, value, lib.rw_dialect_name)),
    "include_folders": ("include_folders", check.texts),
    "media_folder": ("media_folder", check.text),
    "music": ("music", check.text),
    "sdf": ("sdf", check.text),
    "shader_id": ("id", check.text),
}
_RENDERER_FIELDS: _Fields = {
    "accumulate": ("accumulate", check.whole),
    "adaptive": ("is_adaptive", check.flag),
    "alpha": ("keeps_alpha", check.flag),
    "fps": ("fps", check.positive),
    "loop_limit": ("loop_limit", lambda name, value: check.whole(name, value, 1, check.UINT64_MAX)),
    "render_pass": ("pass", lambda name, value: check.choice(name, value, lib.rw_pass_name)),
    "samples": ("samples", check.whole),
    "shutter": ("shutter", check.real),
    "start": ("start", check.real),
    "threads": ("threads", check.whole),
}


def _mapping(name: str, value: object) -> Mapping[Any, object]:
    if not isinstance(value, Mapping):
        raise check.wrong_type(name, "a dict", value)
    return value


def _take_fields(table: _Fields, options: dict[str, object]) -> dict[str, object]:
    return {
        field: convert(name, options.pop(name))
        for name, (field, convert) in table.items()
        if name in options
    }


def _locate(source: object) -> dict[str, object]:
    """Every shader has one of these characters, and few paths do."""
    if isinstance(source, str) and set(source) & set(";{\n") and not os.path.exists(source):
        return {"text": check.text("source", source)}
    if not isinstance(source, str | os.PathLike):
        raise check.wrong_type("source", "a path or the text of a shader", source)
    if not source:
        raise ValueError("`source` is empty")
    return {"path": os.path.abspath(check.text("source", source))}


def _device(value: object) -> dict[str, object]:
    kind, _, number = str(value).partition(":")
    if kind == "gpu" and number.isdecimal():
        return {"device": c.RW_DEVICE_GPU, "gpu": check.whole("device", int(number), 0)}
    return {"device": check.choice("device", value, lib.rw_device_kind_name)}


def _environment() -> dict[str, object]:
    """The variables that the command obeys."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    cache = os.environ.get("RAYWALK_CACHE") or os.path.join(caches, "raywalk")
    epoch = os.environ.get("SOURCE_DATE_EPOCH") or str(_SECONDS_TO_2000)
    if not epoch.isdecimal():
        raise ValueError(f"SOURCE_DATE_EPOCH must be a whole number of seconds, not {epoch!r}")
    return {
        "cache_folder": None if cache == "off" else os.fsencode(cache),
        "epoch": int(epoch) - _SECONDS_TO_2000,
        "debug": os.environb.get(b"RAYWALK_DEBUG"),
    }


def _spell_scene(options: Mapping[str, object]) -> Iterator[tuple[bytes, bytes | None]]:
    """As rw_scene_options_set takes them."""
    for name, value in options.items():
        setting = name.replace("_", "-").encode()
        if name == "lamps":
            for lamp in check.items(name, value):
                yield from _spell_scene({"lamp": lamp})
        elif isinstance(value, bool | np.bool_):
            yield from [(setting, None)] if value else []
        elif isinstance(value, str | os.PathLike):
            yield setting, check.text(name, value)
        else:
            numbers = check.array(name, value).ravel()
            yield setting, ",".join(repr(float(number)) for number in numbers).encode()


def uniform_values(name: str, value: object) -> "Array[c_double]":
    numbers = check.array(name, value).ravel()
    return (c_double * numbers.size)(*map(float, numbers))


def _refuse_unknown(options: Mapping[str, object]) -> None:
    for name in options:
        if name not in Options.__annotations__:
            near = difflib.get_close_matches(name, Options.__annotations__, 1)
            advice = f"; did you mean `{near[0]}`?" if near else ""
            raise TypeError(f"there is no keyword `{name}`{advice}")


class Source:
    """It holds copies of what it was given, and never changes, so threads may share it."""

    def __init__(self, source: object, given: Mapping[str, object]) -> None:
        _refuse_unknown(given)
        options = {name: value for name, value in given.items() if value is not None}
        self.shader = _locate(source) | _take_fields(_SHADER_FIELDS, options)
        self.renderer: dict[str, Any] = _take_fields(_RENDERER_FIELDS, options)
        self.renderer |= _device(options.pop("device", "auto")) | _environment()
        if "size" in options:
            sides = [check.whole("size", side) for side in check.items("size", options["size"], 2)]
            self.renderer |= {"width": sides[0], "height": sides[1]}
            del options["size"]
        timeout = options.pop("timeout", math.inf)
        self.timeout = math.inf if timeout == math.inf else check.positive("timeout", timeout)
        memory = options.pop("max_memory", check.UINT64_MAX)
        self.max_memory = check.whole("max_memory", memory, 1, check.UINT64_MAX)
        self.start = check.real("start", self.renderer.get("start", 0))
        self.framing_time = check.real("framing_time", options.pop("framing_time", self.start))
        self.uniforms = {
            check.text("uniforms", name): uniform_values(name, value)
            for name, value in _mapping("uniforms", options.pop("uniforms", {})).items()
        }
        textures = _mapping("textures", options.pop("textures", {}))
        self.inputs = {each.place: each for each in (Input(*pair) for pair in textures.items())}
        self.scene = list(_spell_scene(options))

    def changed(self, **attributes: object) -> "Source":
        other = copy.copy(self)
        vars(other).update(attributes)
        return other

    def moment(self, time: object, frame: object, mouse: object = None) -> c.Frame:
        """As on the command line, a time picks the nearest frame but stays as it was given."""
        fps = self.renderer.get("fps", c.RW_DEFAULT_FPS)
        if time is None:
            number = check.whole("frame", 0 if frame is None else frame, 0, check.INT32_MAX)
            return c.Frame(number=number, time=self.start + number / fps, mouse=mouse_at(mouse))
        if frame is not None:
            raise ValueError("`time` and `frame` both choose the frame; give one of them")
        seconds = check.real("time", time)
        nearest = min(max((seconds - self.start) * fps + 0.5, 0), check.INT32_MAX - 1)
        return c.Frame(number=int(nearest), time=seconds, mouse=mouse_at(mouse))

    def create_budget(self, call: Call) -> int:
        budget: int = call.check(
            lib.rw_budget_create(c.BudgetDesc(bytes=self.max_memory), call.log)
        )
        return budget

    @contextmanager
    def described(self, call: Call, budget: int | None = None) -> Iterator[c.RendererDesc]:
        """Without a budget, it has one of its own for as long as it lasts."""
        settings = [c.Setting(name, values, len(values)) for name, values in self.uniforms.items()]
        bindings = [each.binding for each in self.inputs.values()]
        desc = c.RendererDesc(shader=c.ShaderDesc(**self.shader), **self.renderer)
        desc.uniforms = (c.Setting * len(settings))(*settings)
        desc.uniform_count = len(settings)
        desc.shader.bindings = (c.Binding * len(bindings))(*bindings)
        desc.shader.binding_count = len(bindings)
        _settle_device(desc)
        desc.shader.budget = budget or self.create_budget(call)
        scene = lib.rw_scene_options_create()
        try:
            for name, text in self.scene:
                call.check(lib.rw_scene_options_set(scene, name, text, call.log))
            desc.scene = lib.rw_scene_options_describe(scene)
            desc.scene.framing_time = self.framing_time
            with call.spending(desc.shader.budget):
                yield desc
        finally:
            lib.rw_scene_options_destroy(scene)
            if not budget:
                lib.rw_budget_destroy(desc.shader.budget)


def _settle_device(desc: c.RendererDesc) -> None:
    """A Vulkan driver's threads and locks do not survive a fork."""
    if process.has_lost_gpu and desc.device == c.RW_DEVICE_GPU:
        raise Error(
            "a process that was forked after raywalk looked for a GPU cannot use one; start "
            "processes with multiprocessing's 'spawn' or 'forkserver'",
            "device",
        )
    if process.has_lost_gpu and desc.device == c.RW_DEVICE_AUTO:
        desc.device = c.RW_DEVICE_CPU
    process.may_have_gpu |= desc.device in (c.RW_DEVICE_AUTO, c.RW_DEVICE_GPU)


def mouse_at(place: object) -> c.Mouse:
    if place is None:
        return c.Mouse()
    x, y = (check.real("mouse", number) for number in check.items("mouse", place, 2))
    return c.Mouse(is_known=True, is_down=True, x=x, y=y, press_x=x, press_y=y)
