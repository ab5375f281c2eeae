"""The floor ladder: the smallest certifiable slack as the floor β shrinks, on worlds aimed just above each floor."""

from collections.abc import Iterator, Sequence
from itertools import product

from floorcert.reproduction.engine.probe import Probe
from floorcert.reproduction.engine.streams import Key
from floorcert.reproduction.engine.study import Study, Task, sizes
from floorcert.worlds.families import aimed
from floorcert.worlds.world import World


def _slacks(study: Study, beta: float) -> dict[str, float]:
    """The requested slack of each world aimed above a floor."""
    return {f"{beta}+{share}": beta * share for share in sorted(study["relative_slacks"])}


def aimed_worlds(study: Study, floors: Sequence[float]) -> dict[str, World]:
    alpha = study.promise["alpha"]
    return {
        name: aimed(study.spec, beta + slack, alpha) for beta in floors for name, slack in _slacks(study, beta).items()
    }


def aimed_probes(
    study: Study, beta: float, n: int, m: int, replications: int, head: Key, tail: Key = ()
) -> Iterator[tuple[float, Probe]]:
    """Each requested slack with its probe, whose value is the actual slack and whose key is `head`, that slack, `tail`."""
    for world, slack in _slacks(study, beta).items():
        fields = {"replications": replications, "value": study.frontier(world) - beta}
        yield slack, study.probe(world, beta, n, m, (*head, slack, *tail), **fields)


def _on_target(study: Study, probes: Iterator[tuple[float, Probe]]) -> list[Probe]:
    kept = (p for slack, p in probes if p.value > 0 and abs(p.value - slack) <= study["aim_tolerance"] * slack)
    return sorted(kept, key=lambda probe: probe.value)


def worlds(study: Study) -> dict[str, World]:
    return aimed_worlds(study, sorted({*study["floors"], *study["supplement"]["floors"]}))


def tasks(study: Study) -> Iterator[Task]:
    supplement, anchors, vanishing, frequency, tags = (
        study[key] for key in ("supplement", "anchors", "vanishing", "frequency", "streams")
    )
    for beta, n in product(supplement["floors"], sizes(supplement["sizes"])):
        probes = [
            probe
            for _, probe in aimed_probes(study, beta, n, n, supplement["replications"], (tags["supplement"], beta, n))
        ]
        yield study.onset(probes, frequency, part=tags["supplement"], beta=beta, n=n, m=n)
    for beta, n in product(study["floors"], sizes(anchors["sizes"])):
        if beta * n / 2 >= anchors["least_accepted"]:
            probes = _on_target(
                study, aimed_probes(study, beta, n, n, anchors["replications"], (tags["anchors"], beta), (n, n))
            )
            local = [probe for probe in probes if probe.value <= anchors["largest_relative_slack"] * beta]
            yield study.onset(local, frequency, part="anchors", beta=beta, n=n, m=n)
    for beta, n in product(study["floors"], [vanishing["size"]]):
        probes = _on_target(
            study, aimed_probes(study, beta, n, n, vanishing["replications"], (tags["vanishing"], beta))
        )
        yield study.onset(probes, frequency, part="vanishing", beta=beta, n=n, m=n)
