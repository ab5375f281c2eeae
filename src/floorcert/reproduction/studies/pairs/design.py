"""Localized geometry: the labels that each member of a matched pair needs."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any

import numpy as np

from floorcert._core.errors import InputError
from floorcert._core.intervals import lower_bound, upper_bound
from floorcert.reproduction.engine.streams import Key
from floorcert.reproduction.engine.study import Study, Task
from floorcert.worlds.pairs import FAMILIES, Pair, global_ess, localized
from floorcert.worlds.world import World

DRAWS_PER_PAIR = 500


def _matched(study: Study, pair: Pair, ratio: float) -> bool:
    (low, high), match, alpha = pair, study["match"], study.promise["alpha"]
    return (
        abs(global_ess(high) - global_ess(low)) <= match["ess"] * global_ess(low)
        and abs(high.frontier(alpha) - low.frontier(alpha)) <= match["frontier"]
        and abs(localized(high) / localized(low) - ratio) <= match["ratio"] * ratio
    )


def _draws(study: Study, family: int, ratio: float) -> Iterator[tuple[int, Pair]]:
    for draw in range(DRAWS_PER_PAIR * study["pairs_per_ratio"]):
        pair = FAMILIES[family](study.run.stream(("world", f"pair_f{family}", draw)))(ratio)
        if pair and _matched(study, pair, ratio):
            yield draw, pair
    raise InputError(
        f"pairs.ratios has {ratio}, at which fewer than 1 in {DRAWS_PER_PAIR} draws of family {family} match"
    )


def worlds(study: Study) -> dict[str, World]:
    made: dict[str, World] = {}
    for family, ratio in product(study["families"], study["ratios"]):
        for draw, pair in islice(_draws(study, family, ratio), study["pairs_per_ratio"]):
            made |= {
                f"{family} {ratio} {draw} {member}": world for member, world in zip(("LO", "HI"), pair, strict=True)
            }
    return made


def _criterion(replications: int, frequency: float, tolerance: float) -> dict[str, int]:
    """The counts at which the Clopper–Pearson bounds cross their limits."""
    counts = np.arange(replications + 1)
    return {
        "outputs": int(np.sum(lower_bound(counts, replications) <= frequency)),
        "violations": int(np.sum(upper_bound(counts, replications) <= tolerance)),
    }


def tasks(study: Study) -> Iterator[Task]:
    search = study["search"]
    criterion = _criterion(study["replications"], search["frequency"], search["violations"])
    for name, world in study.worlds.items():
        family, ratio, draw, member = name.split()
        place: dict[str, Any] = {"family": int(family), "ratio": float(ratio), "draw": int(draw), "member": member}
        key: Key = (study["stream"], *place.values())
        probe = study.probe(name, study.floor(name, study["slack"]), search["first"], study["m"], key)
        labels = place | {"localized": localized(world), "ess": global_ess(world)}
        limits = {"limit": search["limit"], "tolerance": search["tolerance"]}
        yield study.task("bisect", labels, probe=vars(probe), criterion=criterion, **limits)
