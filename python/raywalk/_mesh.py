"""A distance function as triangles."""

from collections.abc import Iterator
from ctypes import c_double, pointer
from dataclasses import dataclass, field
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _structs as c
from ._calls import Call, run
from ._library import lib
from ._options import Options, PathName
from ._source import Source

_AXES = {None: c.RW_UP_AS_IN_SCENE, "y": c.RW_UP_Y, "z": c.RW_UP_Z}


@dataclass(frozen=True, eq=False)
class Mesh:
    """A closed surface. It unpacks as `vertices, faces`.

    A face is three vertices, anticlockwise from outside. If the scene has a material, `colours`
    has RGBA in sRGB for each corner of each face.
    """

    vertices: NDArray[np.float32] = field(repr=False)
    faces: NDArray[np.uint32] = field(repr=False)
    colours: NDArray[np.uint8] | None = field(repr=False)
    volume: float
    area: float
    parts: int
    cavities: int
    cell: float

    def __iter__(self) -> Iterator[NDArray[Any]]:
        yield self.vertices
        yield self.faces


def _copy(first: Any, *shape: int) -> NDArray[Any]:
    return np.ctypeslib.as_array(first, shape).copy()


def _read(info: c.MeshInfo) -> Mesh:
    return Mesh(
        vertices=_copy(info.positions, info.vertex_count, 3),
        faces=_copy(info.triangles, info.triangle_count, 3),
        colours=_copy(info.colours, info.triangle_count, 3, 4) if info.colours else None,
        volume=info.volume,
        area=info.area,
        parts=info.part_count,
        cavities=info.cavity_count,
        cell=info.cell,
    )


def _box(bounds: object) -> c.Box:
    corners = check.array("bounds", bounds)
    if corners.shape != (2, 3):
        raise ValueError(
            f"`bounds` must be a low corner and a high one, of shape (2, 3), not {corners.shape}"
        )
    return c.Box(*(c.Vector(*map(float, corner)) for corner in corners))


def _make(source: Source, desc: c.MeshDesc, path: bytes | None, call: Call) -> Mesh:
    file = made = None
    try:
        if path is not None:
            file = call.check(lib.rw_mesh_file_open(path, call.log))
            desc.up = desc.up or lib.rw_mesh_format_up(lib.rw_mesh_format_of_path(path))
        with source.described(call) as shader:
            made = call.check(lib.rw_mesh_create(shader, desc, call.log))
        if file:
            call.check(lib.rw_mesh_file_write(file, made, call.log))
        return _read(lib.rw_mesh_describe(made).contents)
    finally:
        lib.rw_mesh_file_destroy(file)
        lib.rw_mesh_destroy(made)


def mesh(
    source: PathName,
    *,
    cell: float | None = None,
    bounds: ArrayLike | None = None,
    level: float = 0,
    deviation: float | None = None,
    triangles: int | None = None,
    fit: float | None = None,
    path: PathName | None = None,
    file_up: Literal["y", "z"] | None = None,
    time: float | None = None,
    frame: int | None = None,
    **options: Unpack[Options],
) -> Mesh:
    """Meshes the distance function of a file or a text, and writes it to `path` if there is one."""
    shader = Source(source, options)
    if file_up not in _AXES:
        raise ValueError(f"`file_up` must be 'y' or 'z', not {file_up!r}")
    desc = c.MeshDesc(
        level=check.real("level", level), up=_AXES[file_up], frame=shader.moment(time, frame)
    )
    if cell is not None:
        desc.cell = check.positive("cell", cell)
    if bounds is not None:
        desc.bounds = pointer(_box(bounds))
    if deviation is not None:
        desc.deviation = pointer(c_double(check.real("deviation", deviation)))
    if triangles is not None:
        desc.triangles = check.whole("triangles", triangles, 4)
    if fit is not None:
        desc.fit = check.positive("fit", fit)
    name = None if path is None else check.text("path", path)
    return run(lambda call: _make(shader, desc, name, call), shader.timeout)
