"""The coverage that a budget of labels certifies on real model cascades, beside BARGAIN's.

BARGAIN (Zeighami, Shankar and Parameswaran) has no floor, so it is not told β, and we are.
"""

import math
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd

from floorcert._core import files
from floorcert.certificate.spot.check import spot_check
from floorcert.certificate.spot.design import ROWS
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block
from floorcert.reproduction.studies.real.fetch import verify
from floorcert.reproduction.studies.real.population import Population


def read(path: Path, sha256: str | None) -> Population:
    """The rows by falling score. A cheap model gives the positive class a chance p, and `label` is the reference answer."""
    verify(path, sha256)
    rows = files.load(path)
    chance = rows["proxy_score"].to_numpy()
    scores, losses = np.maximum(chance, 1 - chance), (chance > 0.5) != rows["label"].to_numpy()
    order = np.argsort(-scores, kind="stable")
    return Population(scores[order], losses[order].astype(float))


def ours(rows: Population, alpha: float, beta: float, delta: float, budget: int, seed: int) -> int:
    """The number of rows certified."""
    label = rows.losses.__getitem__
    result = spot_check(
        scores=rows.scores, label=label, alpha=alpha, beta=beta, delta=delta, budget=budget, scope=ROWS, seed=seed
    )
    return int(result.accepts(rows.scores).sum()) if result else 0


def bargain(rows: Population, alpha: float, beta: float, delta: float, budget: int, seed: int) -> int:
    """The number of rows above the threshold that `BARGAIN_P` certifies.

    It returns those rows together with any others whose labels it finds equal to 1. Its tests only sum the labels, so labels
    that equal nothing leave the threshold as it is, and leave those others out.
    """
    from BARGAIN import BARGAIN_P

    class Unequal(np.ndarray):
        def __eq__(self, other: object) -> Any:
            return np.zeros(len(self), bool)

    ranks = -np.arange(len(rows.scores))
    proxy = SimpleNamespace(reset=lambda: None, get_preds_and_scores=lambda *_: (np.ones(len(ranks)), ranks))
    oracle = SimpleNamespace(reset=lambda: None, get_pred=lambda _, asked: (1 - rows.losses[asked]).view(Unequal))
    return len(BARGAIN_P(proxy, oracle, delta=delta, target=1 - alpha, budget=budget, seed=seed).process(-ranks))


def table(
    data_paths: list[Path], sets: Block, budgets: list[int], delta: float, replications: Block, run: Run
) -> pd.DataFrame:
    """A refusal counts as a coverage of 0. `lead` is over BARGAIN's coverage with the largest budget."""
    found = []
    for path, (name, own) in zip(data_paths, sets.items(), strict=True):
        rows = read(path, own["sha256"])
        risks = np.append(0, np.cumsum(rows.losses) / np.arange(1, len(rows.losses) + 1))
        cells: list[dict[str, Any]] = []
        for method, certified in {"ours": ours, "bargain": bargain}.items():
            for budget in budgets:
                seeds = (
                    run.stream(("cascades", name, method, budget)).integers(2**32, size=[replications[method]]).tolist()
                )
                counts = np.array([certified(rows, own["alpha"], own["beta"], delta, budget, seed) for seed in seeds])
                coverage = counts / len(rows.losses)
                cells.append(
                    {"data": name, "method": method, "labels": budget, "coverage": coverage.mean()}
                    | {
                        "error": coverage.std() / math.sqrt(len(seeds)),
                        "violation_rate": np.mean(risks[counts] > own["alpha"]),
                    }
                )
        rival = max((cell for cell in cells if cell["method"] == "bargain"), key=lambda cell: cell["labels"])
        found += [
            cell | {"lead": cell["coverage"] - rival["coverage"], "frontier": rows.frontier(own["alpha"])}
            for cell in cells
        ]
    return pd.DataFrame(found)
