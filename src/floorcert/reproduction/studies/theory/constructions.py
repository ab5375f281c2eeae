"""Every statement about the paper's constructions, checked over the range of parameters that its theorem covers."""

from collections.abc import Iterator
from itertools import product

import pandas as pd

from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.shared.rows import Block
from floorcert.theory import statements
from floorcert.theory.le_cam import largest_slack
from floorcert.theory.statements import Statement


def _instances(run: Run, sweep: Block) -> Iterator[tuple[str, Iterator[Statement]]]:
    """A parameter with an upper limit takes each of the sweep's `shares` of it. An open limit is approached within 1%."""
    shares, places = sweep["shares"], sweep["alpha_places"]
    for place, floor_share, share, slack_share in product(places, shares, shares, shares):
        alpha, beta = 0.2 * (1 - place) + 0.9 * place, 0.6 * floor_share
        kappa = 0.99 * share * min(alpha, 1 - alpha) / 2
        slack = slack_share * largest_slack(alpha, beta, kappa)
        yield "theorem5_labels", statements.label_pair(alpha, beta, kappa, slack)
        yield "theorem5_target", statements.target_pair(alpha, beta, kappa, slack)
        alpha = 0.3 * (1 - place) + 0.7 * place
        kappa = 0.99 * share * min(alpha, 1 - alpha) / 2
        yield "theorem8", statements.known_loss_pair(alpha, beta, kappa, slack_share * beta / 8)
    for place, floor_share, share in product(places, shares, shares):
        alpha, beta = 0.2 * (1 - place) + 0.9 * place, 0.6 * floor_share
        yield "lemma3", statements.plateau(alpha, beta, share * beta * min(alpha, 1 - alpha) / 8)
    for share, pairs, draw in product(shares, sweep["pairs"], range(sweep["sign_draws"])):
        signs = run.stream(("theory", "signs", pairs, draw)).choice([-1, 1], pairs).tolist()
        yield "theorem6", statements.oscillating_priors(share / 4, signs)
    rows, means = range(sweep["most_rows"], -1, -1), [share / 2 for share in (*shares, 0)]
    for parameters in product(rows, rows, means, means):
        yield "lemma2", statements.pairwise_chi_square(*parameters)
    for alpha_share, floor_share in product(shares, shares):
        yield "proposition2", statements.unsupported_mass(0.5 * alpha_share, 0.5 * floor_share)
    yield "proposition4", statements.box_separation()


def check(run: Run, sweep: Block) -> dict[str, pd.DataFrame]:
    """A row for each statement. It shows the first instance that fails, or else the first instance."""
    rows = pd.DataFrame(
        {"construction": name, **statement._asdict(), "holds": statement.holds}
        for name, instance in _instances(run, sweep)
        for statement in instance
    )
    keys = ["construction", "quantity"]
    groups = rows.groupby(keys, sort=False)
    spread = groups["computed"].agg(instances="size", least="min", most="max")
    spread.insert(1, "failures", spread["instances"] - groups["holds"].sum())
    table = rows.loc[groups["holds"].idxmin()].join(spread, on=keys).sort_values("construction", kind="stable")
    totals = table.groupby("construction", as_index=False).agg(
        statements=("holds", "size"), instances=("instances", "max"), errata=("holds", lambda holds: (~holds).sum())
    )
    return {"table": table, "summary": totals}
