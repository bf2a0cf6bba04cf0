"""One pixel's way through a shader."""

from dataclasses import dataclass

from . import _arguments as check
from . import _structs as c
from ._calls import Call, run
from ._library import decode, lib
from ._source import Source

_KINDS = {
    c.RW_PROBED_VARIABLE: "variable",
    c.RW_PROBED_CALL: "call",
    c.RW_PROBED_RETURN: "return",
    c.RW_PROBED_TEST: "test",
}


@dataclass(frozen=True)
class Probed:
    """A variable, a call, a return or a test, over all the times that the pixel came to it."""

    kind: str
    name: str
    type: str
    file: str
    line: int
    times: int
    first: tuple[float, ...]
    last: tuple[float, ...]


@dataclass(frozen=True)
class Loop:
    """`turns` are of all the `times` that it was entered. `exit` is how it last ended."""

    file: str
    line: int
    times: int
    turns: int
    exit: str


@dataclass(frozen=True)
class Watched:
    """One value of something that is watched. `turn` is of the innermost loop, from 1."""

    name: str
    file: str
    line: int
    turn: int
    value: tuple[float, ...]


@dataclass(frozen=True)
class Probe:
    """`fault` says what first made a NaN or an infinity that reached the colour."""

    colour: tuple[float, float, float, float]
    is_discarded: bool
    fault: str | None
    values: tuple[Probed, ...]
    loops: tuple[Loop, ...]
    watched: tuple[Watched, ...]
    unlisted: int  # watched values past the library's limit


def _numbers(sighting: c.Sighting) -> tuple[float, ...]:
    return tuple(sighting.numbers[: sighting.count])


def _spell_fault(fault: c.Fault) -> str:
    place = f"{decode(fault.line[0].file)}:{fault.line[0].number}: " if fault.line else ""
    return place + decode(fault.text)


def _read(probe: c.Probe) -> Probe:
    def where(index: int) -> tuple[str, int]:
        return decode(probe.lines[index].file), probe.lines[index].number

    places = probe.places[: probe.place_count]
    return Probe(
        colour=(probe.colour.red, probe.colour.green, probe.colour.blue, probe.colour.alpha),
        is_discarded=probe.is_discarded,
        fault=_spell_fault(probe.fault[0]) if probe.fault else None,
        values=tuple(
            Probed(
                _KINDS[place.kind],
                decode(place.name),
                decode(place.type),
                *where(place.line),
                place.times,
                _numbers(place.first),
                _numbers(place.last),
            )
            for place in places
            if place.kind in _KINDS
        ),
        loops=tuple(
            Loop(*where(place.line), place.times, place.turns, decode(place.exit))
            for place in places
            if place.kind == c.RW_PROBED_LOOP
        ),
        watched=tuple(
            Watched(decode(row.name), *where(row.line), row.turn, _numbers(row.value))
            for row in probe.watched[: probe.watched_count]
        ),
        unlisted=probe.unlisted_count,
    )


def probe_pixel(source: Source, moment: c.Frame, x: object, y: object, watch: object) -> Probe:
    desc = c.ProbeDesc(
        frame=moment,
        x=check.whole("x", x, 0),
        y=check.whole("y", y, 0),
        watch=check.texts("watch", watch),
    )

    def work(call: Call) -> Probe:
        with source.described(call) as shader:
            probe = call.check(lib.rw_probe_create(shader, desc, call.log))
            try:
                call.check(probe.contents.has_ended)
                return _read(probe.contents)
            finally:
                lib.rw_probe_destroy(probe)

    return run(work, source.timeout)
