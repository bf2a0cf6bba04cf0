"""What a Shader and a Function share: an object of the library's, and its lifetime.

A cancelled budget stays cancelled, and an object's threads do not survive a fork. In both cases
the object is given up, and the next call makes it again from its source.
"""

import os
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from numpy.typing import ArrayLike

from . import _arguments as check
from . import _structs as c
from ._calls import Call, inside_library, process, run
from ._errors import Diagnostic, read_log
from ._library import lib
from ._options import Sampler, Texture
from ._source import Source, uniform_values
from ._textures import Input

T = TypeVar("T")
Self = TypeVar("Self", bound="Compiled")


@dataclass(frozen=True)
class Kind:
    """The library's functions for one kind of object."""

    create: Callable[[c.RendererDesc, int], int]
    destroy: Callable[[int | None], None]
    set: Callable[..., bool]
    set_texture: Callable[..., bool]


class _Native:
    def __init__(self, kind: Kind, source: Source, call: Call) -> None:
        self.budget = source.create_budget(call)
        try:
            with source.described(call, self.budget) as desc:
                self.pointer = call.check(kind.create(desc, call.log))
        except BaseException:
            lib.rw_budget_destroy(self.budget)
            raise
        finalizer: Any = weakref.finalize(
            self, _destroy, kind, self.pointer, self.budget, os.getpid()
        )
        finalizer.atexit = False
        self.destroy: Callable[[], None] = finalizer


def _destroy(kind: Kind, pointer: int, budget: int, owner: int) -> None:
    with inside_library(Call()):
        if os.getpid() == owner and not process.refusal:
            kind.destroy(pointer)
            lib.rw_budget_destroy(budget)


class Compiled:
    """Threads may share one. Their calls take turns."""

    diagnostics: tuple[Diagnostic, ...]
    """The warnings and notes from compiling it."""

    def __init__(self, kind: Kind, source: Source) -> None:
        self._kind = kind
        self._source = source
        self._native: _Native | None = None
        self._lock = threading.Lock()
        self._is_closed = False
        _all.add(self)

    def set(self, name: str, value: ArrayLike) -> None:
        """Sets a uniform. For a global `const` or a macro, the shader is compiled again."""
        key = check.text("name", name)
        values = uniform_values(name, value)
        self._change(
            lambda source: source.changed(uniforms=source.uniforms | {key: values}),
            lambda pointer: self._kind.set(pointer, key, values, len(values), None),
        )

    def set_texture(self, sampler: Sampler, texture: Texture) -> None:
        """Sets an input. Only an array like the one before is taken without compiling again."""
        given = Input(sampler, texture)
        self._change(
            lambda source: source.changed(inputs=source.inputs | {given.place: given}),
            lambda pointer: self._kind.set_texture(pointer, given.binding, None),
        )

    def close(self) -> None:
        """Frees its memory and threads, after any call that is running."""

        def work(call: Call) -> None:
            with call.holding(self._lock):
                self._replace(None)

        self._is_closed = True
        if self._native:
            run(work)

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; make another")

    def _require_open(self) -> None:
        if self._is_closed:
            raise ValueError(f"this {type(self).__name__} is closed")

    def _replace(self, native: _Native | None) -> None:
        old, self._native = self._native, native
        if old:
            old.destroy()

    def _compile(self, source: Source, call: Call) -> _Native:
        native = _Native(self._kind, source, call)
        self._replace(native)
        self._source = source
        self.diagnostics = read_log(call.log)
        return native

    def _take_turn(self, work: Callable[[Call, _Native], T]) -> T:
        def guarded(call: Call) -> T:
            with call.holding(self._lock):
                self._require_open()
                try:
                    return work(call, self._native or self._compile(self._source, call))
                finally:
                    if call.is_stopped:
                        self._replace(None)

        return run(guarded, self._source.timeout)

    def _use(self, work: Callable[[Call, int], T]) -> T:
        def stoppable(call: Call, native: _Native) -> T:
            with call.spending(native.budget):
                return work(call, native.pointer)

        return self._take_turn(stoppable)

    def _change(self, change: Callable[[Source], Source], in_place: Callable[[int], bool]) -> None:
        """What cannot be changed in place is compiled, which also says what is wrong with it."""

        def work(call: Call, native: _Native) -> None:
            source = change(self._source)
            if in_place(native.pointer):
                self._source = source
            else:
                self._compile(source, call)

        self._take_turn(work)


_all: "weakref.WeakSet[Compiled]" = weakref.WeakSet()


def _after_fork() -> None:
    for compiled in _all:
        compiled._lock = threading.Lock()
        compiled._native = None


os.register_at_fork(after_in_child=_after_fork)
