"""One function of a shader, called on arrays."""

import math
import re
from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _structs as c
from ._calls import Call
from ._compiled import Compiled, Kind
from ._library import decode, lib
from ._options import Options, PathName
from ._source import Source

_DTYPES: dict[int, np.dtype[Any]] = {
    c.RW_NUMBER_FLOAT: np.dtype(np.float32),
    c.RW_NUMBER_INT: np.dtype(np.int32),
    c.RW_NUMBER_UINT: np.dtype(np.uint32),
    c.RW_NUMBER_BOOL: np.dtype(np.bool_),
}


@dataclass(frozen=True)
class Value:
    """A parameter or a result. A matrix has the shape (columns, rows), as GLSL indexes it."""

    name: str
    type: str
    dtype: np.dtype[Any]
    shape: tuple[int, ...]


def _read_value(info: c.ValueInfo) -> Value:
    type_name = decode(info.type_name)
    shape: tuple[int, ...] = (info.count,) if info.count > 1 else ()
    if matrix := re.match(r"mat(\d)", type_name):
        shape = (int(matrix[1]), info.count // int(matrix[1]))
    return Value(decode(info.name), type_name, _DTYPES[info.kind], shape)


def _count_floats(values: list[Value]) -> int:
    return sum(math.prod(value.shape) for value in values if value.dtype == np.float32)


def _word_type(value: Value) -> np.dtype[Any]:
    return np.dtype(np.uint32) if value.dtype == np.bool_ else value.dtype


def _convert(value: Value, argument: object) -> NDArray[Any]:
    """Checks an argument, and gives it the library's type."""
    if value.dtype == np.float32:
        given = check.array(value.name, argument)
    else:
        given = check.array(value.name, argument, "biu", f"whole numbers for its {value.type}")
    if given.shape[given.ndim - len(value.shape) :] != value.shape:
        wanted = ", ".join(map(str, value.shape))
        raise ValueError(
            f"`{value.name}` is a {value.type}, so its shape must be (..., {wanted}), "
            f"not {given.shape}"
        )
    if value.dtype == np.bool_:
        given = np.asarray(given != 0)
    elif value.dtype != np.float32 and given.size:
        limits = np.iinfo(value.dtype)
        for extreme in (given.min(), given.max()):
            check.whole(value.name, int(extreme), limits.min, limits.max)
    return given.astype(_word_type(value), copy=False)


class Function(Compiled):
    """A function of a file or a text, by default its distance function.

    With `gradient`, the last result holds the exact derivative of each float that it gives by each
    float that it takes.
    """

    name: str
    inputs: tuple[Value, ...]
    outputs: tuple[Value, ...]

    def __init__(
        self,
        source: PathName,
        name: str | None = None,
        *,
        gradient: bool = False,
        **options: Unpack[Options],
    ) -> None:
        desc = c.FunctionDesc(
            name=None if name is None else check.text("name", name),
            has_gradient=check.flag("gradient", gradient),
        )

        def create(shader: c.RendererDesc, log: int) -> Any:
            return lib.rw_function_create(shader, desc, log)

        kind = Kind(
            create,
            lib.rw_function_destroy,
            lib.rw_function_set,
            lib.rw_function_set_texture,
        )
        super().__init__(kind, Source(source, options))
        self._has_gradient = gradient
        self.name, self.inputs, self.outputs = self._use(lambda _, made: self._signature(made))

    def __call__(
        self, *arguments: ArrayLike, time: float | None = None, frame: int | None = None
    ) -> Any:
        """Gives an array, or a tuple of them if there are several `outputs`.

        The last axes of an argument hold one value. The axes before those are broadcast.
        """
        self._require_open()
        if len(arguments) != len(self.inputs):
            raise TypeError(
                f"{self._spell()} takes {len(self.inputs)} argument"
                f"{'' if len(self.inputs) == 1 else 's'}, but was given {len(arguments)}"
            )
        moment = self._source.moment(time, frame)
        rows, inputs = self._broadcast(arguments)
        outputs = [np.empty(rows + value.shape, _word_type(value)) for value in self.outputs]

        def work(call: Call, function: int) -> None:
            # The file may have been edited before it was compiled again.
            if self._signature(function)[1:] != (self.inputs, self.outputs):
                raise ValueError(f"the source no longer has {self._spell()}; make a new Function")
            given = [c.InputArray(array.ctypes.data, is_shared=shared) for array, shared in inputs]
            taken = [c.OutputArray(array.ctypes.data) for array in outputs]
            desc = c.Call(
                row_count=math.prod(rows),
                inputs=(c.InputArray * len(given))(*given),
                input_count=len(given),
                outputs=(c.OutputArray * len(taken))(*taken),
                output_count=len(taken),
                frame=moment,
            )
            call.check(lib.rw_function_call(function, desc, call.log))

        self._use(work)
        results = tuple(
            array.astype(value.dtype, copy=False)[()]
            for array, value in zip(outputs, self.outputs, strict=True)
        )
        return results[0] if len(results) == 1 else results

    def __repr__(self) -> str:
        return f"<{'closed ' if self._is_closed else ''}raywalk.Function {self._spell()}>"

    def _spell(self) -> str:
        return f"{self.name}({', '.join(f'{value.type} {value.name}' for value in self.inputs)})"

    def _signature(self, function: int) -> tuple[str, tuple[Value, ...], tuple[Value, ...]]:
        info = lib.rw_function_describe(function).contents
        inputs = [_read_value(value) for value in info.inputs[: info.input_count]]
        outputs = [_read_value(value) for value in info.outputs[: info.output_count]]
        if self._has_gradient:
            sides = (_count_floats(outputs[:-1]), _count_floats(inputs))
            outputs[-1] = replace(outputs[-1], shape=tuple(side for side in sides if side > 1))
        return decode(info.name), tuple(inputs), tuple(outputs)

    def _broadcast(
        self, arguments: tuple[ArrayLike, ...]
    ) -> tuple[tuple[int, ...], list[tuple[NDArray[Any], bool]]]:
        """Gives the shape of the rows, and each array with whether all the rows share it."""
        arrays = list(map(_convert, self.inputs, arguments))
        pairs = list(zip(arrays, self.inputs, strict=True))
        shapes = [array.shape[: array.ndim - len(value.shape)] for array, value in pairs]
        try:
            rows = np.broadcast_shapes(*shapes)
        except ValueError:
            found = " and ".join(f"`{value.name}` {array.shape}" for array, value in pairs)
            raise ValueError(f"the rows of {found} cannot be broadcast together") from None
        inputs = []
        for (array, value), shape in zip(pairs, shapes, strict=True):
            is_shared = math.prod(shape) == 1
            spread = array if is_shared else np.broadcast_to(array, rows + value.shape)
            inputs.append((np.require(spread, requirements=["C", "A"]), is_shared))
        return rows, inputs
