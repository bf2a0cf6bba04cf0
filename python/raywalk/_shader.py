"""Drawing a shader."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _structs as c
from ._calls import Call, run
from ._compiled import Compiled, Kind
from ._job import describe_job, run_job
from ._library import decode, lib
from ._options import Options, PathName
from ._probe import Probe, probe_pixel
from ._source import Source

_RENDERER = Kind(
    lib.rw_renderer_create,
    lib.rw_renderer_destroy,
    lib.rw_renderer_set,
    lib.rw_renderer_set_texture,
)


def _with_values(source: Source, dtype: DTypeLike) -> Source:
    if np.dtype(dtype) not in (np.uint8, np.float32):
        raise ValueError(f"`dtype` must be uint8 or float32, not {np.dtype(dtype)}")
    values = c.RW_VALUES_BYTES if np.dtype(dtype) == np.uint8 else c.RW_VALUES_UNCLAMPED
    return source.changed(renderer=source.renderer | {"values": values})


def _size_of(renderer: int) -> tuple[int, int]:
    info = lib.rw_renderer_describe(renderer).contents
    return info.width, info.height


def _draw(call: Call, renderer: int, moment: c.Frame, dtype: DTypeLike) -> NDArray[Any]:
    width, height = _size_of(renderer)
    picture = np.empty((height, width, 4), dtype)
    rows = c.Rows(count=height)
    setattr(rows, "pixels" if picture.dtype == np.uint8 else "colours", picture.ctypes.data)
    call.check(lib.rw_renderer_draw(renderer, moment, rows, call.log))
    return picture


def render(
    source: PathName,
    *,
    time: float | None = None,
    frame: int | None = None,
    mouse: tuple[float, float] | None = None,
    dtype: DTypeLike = np.uint8,
    **options: Unpack[Options],
) -> NDArray[Any]:
    """Draws a file or a text into an array of shape (height, width, 4), top row first."""
    shader = _with_values(Source(source, options), dtype)
    moment = shader.moment(time, frame, mouse)
    if options.get("framing_time") is None:
        shader = shader.changed(framing_time=moment.time)

    def work(call: Call) -> NDArray[Any]:
        with shader.described(call) as desc:
            desc.frame_count = 1
            renderer = call.check(lib.rw_renderer_create(desc, call.log))
            try:
                return _draw(call, renderer, moment, dtype)
            finally:
                lib.rw_renderer_destroy(renderer)

    return run(work, shader.timeout)


class Shader(Compiled):
    """A file or a text that is compiled once, to draw many frames."""

    def __init__(
        self, source: PathName, *, dtype: DTypeLike = np.uint8, **options: Unpack[Options]
    ) -> None:
        super().__init__(_RENDERER, _with_values(Source(source, options), dtype))
        self._dtype = np.dtype(dtype)
        self._size = self._use(lambda _, renderer: _size_of(renderer))

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self._size

    @property
    def uniforms(self) -> dict[str, tuple[float, ...]]:
        """The shader's own uniforms, each with up to four of its first components."""

        def work(_: Call, renderer: int) -> dict[str, tuple[float, ...]]:
            found: dict[str, tuple[float, ...]] = {}
            info = c.UniformInfo()
            index = 0
            while lib.rw_renderer_uniform(renderer, index, info):
                found[decode(info.name)] = tuple(info.values[: info.count])
                index += 1
            return found

        return self._use(work)

    def render(
        self,
        *,
        time: float | None = None,
        frame: int | None = None,
        mouse: tuple[float, float] | None = None,
    ) -> NDArray[Any]:
        """Draws one moment into a new array of shape (height, width, 4), top row first."""
        moment = self._source.moment(time, frame, mouse)
        return self._use(lambda call, renderer: _draw(call, renderer, moment, self._dtype))

    def frames(self, numbers: int | Iterable[int]) -> Iterator[NDArray[Any]]:
        """Draws so many frames from 0, or those with these numbers, each when it is asked for."""
        self._require_open()
        chosen = numbers if isinstance(numbers, Iterable) else range(numbers)
        return (self.render(frame=number) for number in chosen)

    def save(
        self,
        path: PathName,
        *,
        time: float | None = None,
        frame: int | None = None,
        duration: float | None = None,
        frames: int | range | None = None,
        mouse: tuple[float, float] | None = None,
        loop: bool = False,
        resume: bool = False,
        bits: int | None = None,
        quality: int | None = None,
        linear: bool = False,
        ffmpeg_options: Sequence[str] = (),
    ) -> list[Path]:
        """Writes a still, a film, numbered frames or a sound, as the name says. Gives the files."""
        self._require_open()
        job = describe_job(
            path,
            time=time,
            frame=frame,
            duration=duration,
            frames=frames,
            mouse=mouse,
            loop=loop,
            resume=resume,
            bits=bits,
            quality=quality,
            linear=linear,
            ffmpeg_options=ffmpeg_options,
        )
        return run_job(self._source, job)

    def probe(
        self,
        x: int,
        y: int,
        *,
        watch: Sequence[str] = (),
        time: float | None = None,
        frame: int | None = None,
        mouse: tuple[float, float] | None = None,
    ) -> Probe:
        """Follows one pixel through the source. As in GLSL, `y` counts from the bottom."""
        self._require_open()
        return probe_pixel(self._source, self._source.moment(time, frame, mouse), x, y, watch)

    def __repr__(self) -> str:
        state = "closed " if self._is_closed else ""
        return f"<{state}raywalk.Shader, {self._size[0]}x{self._size[1]}>"

    def _repr_png_(self) -> bytes | None:
        """Jupyter shows this: frame 0."""
        if self._is_closed:
            return None
        with tempfile.TemporaryDirectory() as folder:
            return self.save(Path(folder, "shader.png"))[0].read_bytes()
