"""The two samplers. Both give the same law, and in both a replication's draws do not depend on batching or on the arms."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Protocol

from numpy.random import RandomState

from floorcert._core.arrays import Floats, Ints
from floorcert._core.streams import Stream, binomials, multinomials
from floorcert.counts import Labelled, Setting, Unlabelled
from floorcert.reproduction.engine.layout import Layout
from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import Children

# A replication's draws, in the paper's order.
SOURCE_WEIGHT, RISK, RISK_LOSSES, TARGET_WEIGHT, FLOOR, SOURCE, SOURCE_LOSSES, TARGET = range(8)
LOSSES = (RISK_LOSSES, SOURCE_LOSSES)
WEIGHT_BLOCKS = (SOURCE_WEIGHT, TARGET_WEIGHT)


def block_sizes(probe: Probe) -> dict[int, int]:
    n, m = probe.n, probe.m
    return {SOURCE_WEIGHT: n // 2, RISK: n - n // 2, TARGET_WEIGHT: m // 2, FLOOR: m - m // 2, SOURCE: n, TARGET: m}


def _is_source(call: int) -> bool:
    return call in (SOURCE_WEIGHT, RISK, SOURCE)


class Batch:
    """The `Counts` of some replications. `draw` gives the counts of one call, and is asked for each at most once."""

    def __init__(self, sizes: dict[int, int], draw: Callable[[int], Floats]) -> None:
        self._sizes, self._draw = sizes, draw

    def _unlabelled(self, call: int) -> Unlabelled:
        return Unlabelled(self._sizes[call], self._draw(call))

    def _labelled(self, call: int) -> Labelled:
        counts, losses = self._draw(call), self._draw(call + 1)
        return Labelled(self._sizes[call], counts, losses, squares=losses)

    source_weight = cached_property(partial(_unlabelled, call=SOURCE_WEIGHT))
    risk = cached_property(partial(_labelled, call=RISK))
    target_weight = cached_property(partial(_unlabelled, call=TARGET_WEIGHT))
    floor = cached_property(partial(_unlabelled, call=FLOOR))
    source = cached_property(partial(_labelled, call=SOURCE))
    target = cached_property(partial(_unlabelled, call=TARGET))


class Sampler(Protocol):
    """Hands out a probe's replications in order. `bins` is the number drawn over, and so a measure of their cost."""

    bins: int

    def take(self, count: int) -> Batch: ...


class Replay:
    """The paper's streams: a generator for each replication, whose calls run in a fixed order over all of the world's bins."""

    def __init__(self, seed: int, probe: Probe, layout: Layout, setting: Setting) -> None:
        self._children, self._next = Children(seed, probe.key), probe.start
        self._sizes, self._layout, self._setting = block_sizes(probe), layout, setting
        self.bins = len(layout.world.p)

    def take(self, count: int) -> Batch:
        states = self._children.states(self._next, self._next + count)
        self._next += count
        return Batch(self._sizes, partial(self._draw, states, []))

    def _draw(self, states: list[RandomState], drawn: list[Ints], wanted: int) -> Floats:
        world = self._layout.world
        for call in range(len(drawn), wanted + 1):
            if call in LOSSES:
                drawn.append(binomials(states, drawn[-1], world.eta))
            else:
                drawn.append(multinomials(states, self._sizes[call], world.p if _is_source(call) else world.q))
        merged = self._layout.merge(drawn[wanted])
        return self._setting.by_cell(merged) if wanted in WEIGHT_BLOCKS else merged


class Pooled:
    """A generator for each call, which draws a whole batch at once over merged bins, or over cells for a weight block."""

    def __init__(self, seed: int, probe: Probe, layout: Layout, setting: Setting) -> None:
        self._next = 0
        self._sizes, self._world, self._setting = block_sizes(probe), layout.merged, setting
        self._seeds = list(Children(seed, [*probe.key, probe.start]).seeds(0, TARGET + 1))
        self._streams: dict[int, Stream] = {}
        self._positions = dict.fromkeys(self._sizes, 0)
        self._latest: dict[int, Ints] = {}
        self.bins = len(layout.merged.p)

    def take(self, count: int) -> Batch:
        self._next += count
        return Batch(self._sizes, partial(self._draw, self._next - count, count))

    def _draw(self, first: int, count: int, call: int) -> Floats:
        if call not in LOSSES:
            # Rows that no arm read in earlier batches are drawn now and dropped, to keep each row's place in the stream.
            while skipped := min(first - self._positions[call], count):
                self._advance(call, skipped)
            self._advance(call, count)
        return self._latest[call].astype(float)

    def _stream(self, call: int) -> Stream:
        if call not in self._streams:
            self._streams[call] = Stream(self._seeds[call])
        return self._streams[call]

    def _advance(self, call: int, count: int) -> None:
        mass = self._world.p if _is_source(call) else self._world.q
        if call in WEIGHT_BLOCKS:
            mass = self._setting.by_cell(mass)
        self._latest[call] = self._stream(call).multinomial(self._sizes[call], mass, size=count)
        if call + 1 in LOSSES:
            self._latest[call + 1] = self._stream(call + 1).binomial(self._latest[call], self._world.eta)
        self._positions[call] += count


SAMPLERS: dict[str, Callable[[int, Probe, Layout, Setting], Sampler]] = {"replay": Replay, "pooled": Pooled}
