"""Arrays and files as a shader's inputs."""

import ctypes
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments as check
from . import _structs as c
from ._library import lib

_GREY, _RGBA = 1, 4


def _as_rgba(name: str, value: object) -> NDArray[Any]:
    """A copy, in which missing channels are filled as GLSL does, but one channel is grey."""
    given = check.array(name, value)
    if given.dtype != np.uint8 and given.dtype.kind != "f":
        raise TypeError(f"`{name}` must hold uint8 or floats, not {given.dtype}")
    layers = given[..., np.newaxis] if given.ndim == 2 else given
    if layers.ndim != 3 or not layers.size or layers.shape[2] > _RGBA:
        raise ValueError(
            f"`{name}` must have the shape (height, width) or (height, width, 1 to 4), "
            f"not {given.shape}"
        )
    height, width, channels = layers.shape
    has_bytes = given.dtype == np.uint8
    rgba: NDArray[Any] = np.zeros((height, width, _RGBA), np.uint8 if has_bytes else np.float32)
    rgba[..., 3] = 255 if has_bytes else 1
    rgba[..., : 3 if channels == _GREY else channels] = layers
    return rgba


class Input:
    """A binding, with the memory that it points to."""

    def __init__(self, sampler: object, value: object) -> None:
        self.binding = c.Binding()
        if isinstance(sampler, str):
            self.binding.name = check.text("textures", sampler)
        else:
            place = sampler if isinstance(sampler, tuple) else ("image", sampler)
            pass_name, channel = check.items("a texture's pass and channel", place, 2)
            setattr(self.binding, "pass", check.choice("pass", pass_name, lib.rw_pass_name))
            self.binding.channel = check.whole("channel", channel, 0)
        name = f"textures[{sampler!r}]"
        if isinstance(value, str | os.PathLike):
            self.binding.path = check.text(name, value)
            return
        self._rgba = _as_rgba(name, value)
        picture = c.Picture(width=self._rgba.shape[1], height=self._rgba.shape[0])
        member = "pixels" if self._rgba.dtype == np.uint8 else "colours"
        setattr(picture, member, self._rgba.ctypes.data)
        self.binding.picture = ctypes.pointer(picture)

    @property
    def place(self) -> tuple[int, bytes]:
        """It is the same for 0, "iChannel0" and ("image", 0)."""
        name = self.binding.name or b"iChannel%d" % self.binding.channel
        return getattr(self.binding, "pass"), name
