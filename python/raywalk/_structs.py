"""The structs and constants of include/raywalk. `MeshDesc` is `rw_mesh_desc`, and so on.

The tests have a C compiler compare each size, offset and value with the headers.
"""

from ctypes import (
    POINTER,
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_int64,
    c_size_t,
    c_uint,
    c_uint8,
    c_uint16,
    c_uint32,
    c_uint64,
    c_void_p,
)

RW_DEFAULT_FPS = 60
RW_DEVICE_AUTO = 0
RW_DEVICE_CPU = 1
RW_DEVICE_GPU = 2
RW_VALUES_BYTES = 0
RW_VALUES_UNCLAMPED = 2
RW_NUMBER_FLOAT = 0
RW_NUMBER_INT = 1
RW_NUMBER_UINT = 2
RW_NUMBER_BOOL = 3
RW_UP_AS_IN_SCENE = 0
RW_UP_Y = 1
RW_UP_Z = 2
RW_PROBED_VARIABLE = 0
RW_PROBED_CALL = 1
RW_PROBED_RETURN = 2
RW_PROBED_TEST = 3
RW_PROBED_LOOP = 4


class Diagnostic(Structure):
    _fields_ = (
        ("severity", c_uint),
        ("code", c_uint),
        ("message", c_char_p),
        ("file", c_char_p),
        ("line", c_uint32),
        ("column", c_uint32),
        ("excerpt", c_char_p),
        ("caret", c_uint32),
        ("has_pixel", c_bool),
        ("underline", c_uint8),
        ("length", c_uint16),
        ("pixel_x", c_uint32),
        ("pixel_y", c_uint32),
    )


class BudgetDesc(Structure):
    _fields_ = (
        ("seconds", c_double),
        ("bytes", c_uint64),
        ("whole", c_void_p),
        ("reserved", c_uint64 * 4),
    )


class Vector(Structure):
    _fields_ = (
        ("x", c_double),
        ("y", c_double),
        ("z", c_double),
    )


class Box(Structure):
    _fields_ = (
        ("low", Vector),
        ("high", Vector),
    )


class SceneDesc(Structure):
    _fields_ = (
        ("eye", POINTER(Vector)),
        ("target", POINTER(Vector)),
        ("up", POINTER(Vector)),
        ("fov", POINTER(c_double)),
        ("zoom", POINTER(c_double)),
        ("camera_path", c_char_p),
        ("orbit", c_double),
        ("framing_time", c_double),
        ("light", POINTER(Vector)),
        ("shade", c_uint),
        ("step_scale", c_double),
        ("markers", c_void_p),
        ("marker_count", c_size_t),
        ("is_orthographic", c_bool),
        ("look", c_void_p),
        ("reserved", c_uint64 * 6),
    )


class Device(Structure):
    _fields_ = (
        ("kind", c_uint),
        ("number", c_uint32),
        ("is_software", c_bool),
        ("description", c_char * 256),
        ("is_nonconformant", c_bool),
        ("reserved", c_uint64 * 8),
    )


class Colour(Structure):
    _fields_ = (
        ("red", c_float),
        ("green", c_float),
        ("blue", c_float),
        ("alpha", c_float),
    )


class Picture(Structure):
    _fields_ = (
        ("width", c_uint32),
        ("height", c_uint32),
        ("pixels", c_void_p),
        ("colours", c_void_p),
    )


class Binding(Structure):
    _fields_ = (
        ("pass", c_uint),
        ("channel", c_uint32),
        ("path", c_char_p),
        ("picture", POINTER(Picture)),
        ("name", c_char_p),
        ("reserved", c_uint64 * 2),
    )


class ShaderDesc(Structure):
    _fields_ = (
        ("path", c_char_p),
        ("text", c_char_p),
        ("text_size", c_size_t),
        ("dialect", c_uint),
        ("sdf", c_char_p),
        ("defines", POINTER(c_char_p)),
        ("include_folders", POINTER(c_char_p)),
        ("id", c_char_p),
        ("media_folder", c_char_p),
        ("bindings", POINTER(Binding)),
        ("binding_count", c_size_t),
        ("budget", c_void_p),
        ("is_confined", c_bool),
        ("music", c_char_p),
        ("overlays", c_void_p),
        ("reserved", c_uint64 * 4),
    )


class Key(Structure):
    _fields_ = (
        ("code", c_uint8),
        ("down", c_int32),
        ("up", c_int32),
    )


class Setting(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("values", POINTER(c_double)),
        ("count", c_size_t),
    )


class Progress(Structure):
    _fields_ = (
        ("report", c_void_p),
        ("listener", c_void_p),
    )


class RendererDesc(Structure):
    _fields_ = (
        ("shader", ShaderDesc),
        ("scene", SceneDesc),
        ("width", c_uint32),
        ("height", c_uint32),
        ("samples", c_uint32),
        ("shutter", c_double),
        ("values", c_uint),
        ("keeps_alpha", c_bool),
        ("fps", c_double),
        ("start", c_double),
        ("accumulate", c_uint32),
        ("pass", c_uint),
        ("keys", POINTER(Key)),
        ("key_count", c_size_t),
        ("uniforms", POINTER(Setting)),
        ("uniform_count", c_size_t),
        ("epoch", c_int64),
        ("device", c_uint),
        ("gpu", c_uint32),
        ("threads", c_uint32),
        ("loop_limit", c_uint64),
        ("frame_count", c_uint32),
        ("progress", Progress),
        ("cache_folder", c_char_p),
        ("debug", c_char_p),
        ("is_adaptive", c_bool),
        ("keeps_light", c_bool),
        ("keeps_samples", c_bool),
        ("measures_depth", c_bool),
        ("show", c_void_p),
        ("reserved", c_uint64 * 14),
    )


class RendererInfo(Structure):
    _fields_ = (
        ("width", c_uint32),
        ("height", c_uint32),
        ("samples", c_uint32),
        ("dialect", c_uint),
        ("is_scene", c_bool),
        ("has_buffers", c_bool),
        ("has_feedback", c_bool),
        ("has_sound", c_bool),
        ("reads_keyboard", c_bool),
        ("has_camera", c_bool),
        ("music", c_char_p),
        ("device", Device),
        ("files", POINTER(c_char_p)),
        ("listing", c_char_p),
    )


class UniformInfo(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("kind", c_uint),
        ("count", c_size_t),
        ("values", c_double * 4),
        ("has_range", c_bool),
        ("is_colour", c_bool),
        ("lowest", c_float),
        ("highest", c_float),
        ("step", c_float),
        ("reserved", c_uint64 * 2),
    )


class Mouse(Structure):
    _fields_ = (
        ("is_known", c_bool),
        ("is_down", c_bool),
        ("x", c_double),
        ("y", c_double),
        ("press_x", c_double),
        ("press_y", c_double),
        ("press_frame", c_int32),
    )


class Frame(Structure):
    _fields_ = (
        ("number", c_int32),
        ("time", c_double),
        ("mouse", Mouse),
        ("rate", c_double),
        ("keys", POINTER(Key)),
        ("key_count", c_size_t),
        ("camera", c_void_p),
        ("reserved", c_uint64 * 8),
    )


class Rows(Structure):
    _fields_ = (
        ("pixels", c_void_p),
        ("colours", c_void_p),
        ("first", c_uint32),
        ("count", c_uint32),
    )


class FunctionDesc(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("has_gradient", c_bool),
        ("row_count", c_uint64),
        ("reserved", c_uint64 * 8),
    )


class ValueInfo(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("type_name", c_char_p),
        ("kind", c_uint),
        ("count", c_size_t),
        ("reserved", c_uint64 * 2),
    )


class FunctionInfo(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("inputs", POINTER(ValueInfo)),
        ("input_count", c_size_t),
        ("outputs", POINTER(ValueInfo)),
        ("output_count", c_size_t),
        ("input_size", c_size_t),
        ("output_size", c_size_t),
        ("shader", POINTER(RendererInfo)),
        ("reserved", c_uint64 * 4),
    )


class InputArray(Structure):
    _fields_ = (
        ("floats", c_void_p),
        ("stride", c_size_t),
        ("is_shared", c_bool),
    )


class OutputArray(Structure):
    _fields_ = (
        ("floats", c_void_p),
        ("stride", c_size_t),
    )


class Call(Structure):
    _fields_ = (
        ("row_count", c_size_t),
        ("inputs", POINTER(InputArray)),
        ("input_count", c_size_t),
        ("outputs", POINTER(OutputArray)),
        ("output_count", c_size_t),
        ("frame", Frame),
        ("first_row", c_size_t),
        ("reserved", c_uint64 * 4),
    )


class MeshDesc(Structure):
    _fields_ = (
        ("cell", c_double),
        ("bounds", POINTER(Box)),
        ("level", c_double),
        ("deviation", POINTER(c_double)),
        ("triangles", c_uint64),
        ("fit", c_double),
        ("up", c_uint),
        ("frame", Frame),
        ("reserved", c_uint64 * 8),
    )


class MeshInfo(Structure):
    _fields_ = (
        ("positions", POINTER(c_float)),
        ("vertex_count", c_size_t),
        ("triangles", POINTER(c_uint32)),
        ("triangle_count", c_size_t),
        ("colours", POINTER(c_uint8)),
        ("extent", Box),
        ("volume", c_double),
        ("area", c_double),
        ("part_count", c_size_t),
        ("cavity_count", c_size_t),
        ("cell", c_double),
        ("bounds", Box),
        ("has_thin_walls", c_bool),
        ("touches_bounds", c_bool),
        ("files", POINTER(c_char_p)),
    )


class OutputDesc(Structure):
    _fields_ = (
        ("path", c_char_p),
        ("format", c_uint),
        ("width", c_uint32),
        ("height", c_uint32),
        ("bits", c_uint32),
        ("has_alpha", c_bool),
        ("quality", c_uint32),
        ("fps", c_double),
        ("sample_count", c_uint32),
        ("ffmpeg_options", POINTER(c_char_p)),
        ("comment", c_char_p),
        ("is_linear", c_bool),
        ("budget", c_void_p),
        ("threads", c_uint32),
        ("has_depth", c_bool),
        ("reserved", c_uint64 * 5),
    )


class Span(Structure):
    _fields_ = (
        ("first", c_int32),
        ("end", c_int32),
    )


class JobListener(Structure):
    _fields_ = (
        ("report", c_void_p),
        ("listener", c_void_p),
    )


class JobDesc(Structure):
    _fields_ = (
        ("output", OutputDesc),
        ("is_literal", c_bool),
        ("frame", POINTER(c_int32)),
        ("time", POINTER(c_double)),
        ("frames", Span),
        ("duration", c_double),
        ("mouse", Mouse),
        ("is_looped", c_bool),
        ("shard", c_uint32),
        ("shard_count", c_uint32),
        ("resumes", c_bool),
        ("expected", c_char_p),
        ("difference_path", c_char_p),
        ("tolerance", c_uint32),
        ("is_strict", c_bool),
        ("listener", JobListener),
        ("reserved", c_uint64 * 16),
    )


class ListedLine(Structure):
    _fields_ = (
        ("file", c_char_p),
        ("number", c_uint32),
        ("text", c_char_p),
    )


class Sighting(Structure):
    _fields_ = (
        ("text", c_char_p),
        ("numbers", POINTER(c_double)),
        ("count", c_size_t),
    )


class Probed(Structure):
    _fields_ = (
        ("kind", c_uint),
        ("line", c_size_t),
        ("column", c_uint32),
        ("times", c_uint64),
        ("name", c_char_p),
        ("type", c_char_p),
        ("first", Sighting),
        ("last", Sighting),
        ("has_varied", c_bool),
        ("times_true", c_uint64),
        ("turns", c_uint64),
        ("last_turns", c_uint64),
        ("exit", c_char_p),
        ("exit_line", c_uint32),
        ("reserved", c_uint64 * 4),
    )


class Watched(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("line", c_size_t),
        ("turn", c_uint64),
        ("value", Sighting),
        ("reserved", c_uint64 * 2),
    )


class Fault(Structure):
    _fields_ = (
        ("line", POINTER(ListedLine)),
        ("column", c_uint32),
        ("text", c_char_p),
    )


class Probe(Structure):
    _fields_ = (
        ("lines", POINTER(ListedLine)),
        ("line_count", c_size_t),
        ("places", POINTER(Probed)),
        ("place_count", c_size_t),
        ("watched", POINTER(Watched)),
        ("watched_count", c_size_t),
        ("unlisted_count", c_uint64),
        ("has_ended", c_bool),
        ("is_discarded", c_bool),
        ("colour", Colour),
        ("fault", POINTER(Fault)),
    )


class ProbeDesc(Structure):
    _fields_ = (
        ("frame", Frame),
        ("x", c_uint32),
        ("y", c_uint32),
        ("watch", POINTER(c_char_p)),
        ("file", c_char_p),
        ("line", c_uint32),
        ("reserved", c_uint64 * 2),
    )
