"""The keywords that say how a shader is loaded and drawn."""

import os
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

PathName: TypeAlias = str | os.PathLike[str]
# A sampler's name, a channel of Image, or a pass and a channel.
Sampler: TypeAlias = str | int | tuple[str, int]
Texture: TypeAlias = PathName | ArrayLike


class Options(TypedDict, total=False):
    """docs/python.md describes these. At run time, None stands for the default."""

    size: tuple[int, int]
    samples: int
    adaptive: bool
    shutter: float
    alpha: bool
    fps: float
    start: float
    accumulate: int
    render_pass: str
    uniforms: Mapping[str, ArrayLike]
    textures: Mapping[str, Texture] | Mapping[int, Texture] | Mapping[Sampler, Texture]
    defines: Mapping[str, object]
    include_folders: Sequence[PathName]
    media_folder: PathName
    music: PathName
    dialect: str
    shader_id: str
    sdf: str
    device: str
    threads: int
    timeout: float
    max_memory: int
    loop_limit: int
    confined: bool

    # A scene's settings, which the library reads.
    shade: Literal["studio", "path", "lambert", "normals", "depth", "steps", "slice"]
    eye: ArrayLike
    target: ArrayLike
    up: ArrayLike
    fov: float
    zoom: float
    camera: PathName
    ortho: bool
    orbit: float
    framing_time: float
    light: ArrayLike
    step_scale: float
    lamps: ArrayLike
    sun: ArrayLike
    sun_size: float
    background: ArrayLike | PathName
    floor: bool | float
    floor_colour: ArrayLike
    aperture: float
    focus: float
    exposure: float
    haze: float
    density: str
    fog_colour: ArrayLike
    anisotropy: float
    bounces: int
    panorama: bool
    denoise: bool
    no_pragmas: bool
