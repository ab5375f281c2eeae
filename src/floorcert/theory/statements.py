"""What the paper's text states about each construction, beside what is computed from its worlds.

Each function yields the statements about one instance. A `stated` value is the text's formula, and builds no world.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from floorcert.theory import instances, le_cam, priors
from floorcert.theory.blocks import cut, every_policy, policy_at
from floorcert.theory.frontier import (
    ROUNDING,
    budget,
    lattice_frontier,
    policy_budgets,
    relaxed_frontier,
    slack_and_kappa,
    witnesses,
)
from floorcert.theory.le_cam import C0, CRITICAL_KL, labelled_kl, unlabelled_kl
from floorcert.worlds.world import World


class Statement(NamedTuple):
    """`computed` should stand in `relation` (=, <=, >=, < or >) to `stated`, which the text writes as `formula`."""

    quantity: str
    computed: float
    relation: str
    stated: float
    formula: str

    @property
    def holds(self) -> bool:
        if math.isclose(self.computed, self.stated, rel_tol=1e-9, abs_tol=ROUNDING):
            return "=" in self.relation
        return ("<" if self.computed < self.stated else ">") in self.relation


def _best_budget(world: World, alpha: float, beta: float) -> float:
    """The largest risk budget of a policy that clears the floor. It is negative if the world is infeasible."""
    return policy_budgets(world, alpha)[world.coverage >= beta - ROUNDING].max()


def _ranges(pair: le_cam.Pair, least_rate: float) -> Iterator[Statement]:
    eta, weights = np.concatenate([world.eta for world in pair]), np.concatenate([world.weights for world in pair])
    yield Statement("least_loss_rate", eta.min(), ">=", least_rate, str(least_rate))
    yield Statement("most_loss_rate", eta.max(), "<=", 0.95, "0.95")
    yield Statement("most_weight_or_inverse", max(weights.max(), 1 / weights.min()), "<=", 2, "B, at B = 2")


def _frontiers(world: World, alpha: float, beta: float, kappa: float, slack: float) -> Iterator[Statement]:
    yield Statement("frontier", relaxed_frontier(world, alpha), "=", beta + slack, "β + s")
    yield Statement("lattice_frontier", lattice_frontier(world, alpha, every_policy(world)), "=", beta + slack, "β + s")
    yield Statement("margin", slack_and_kappa(world, alpha, beta)[1], "=", kappa, "κ")


def _two_axes(alpha: float, beta: float, kappa: float, slack: float, axis: str) -> tuple[le_cam.TwoAxes, le_cam.Pair]:
    family = le_cam.TwoAxes(alpha, beta, kappa, slack)
    return family, family.pair(axis).cut(np.arange(0, 1, slack / 5))


def label_pair(alpha: float, beta: float, kappa: float, slack: float) -> Iterator[Statement]:
    """Theorem 5, Appendix B.1."""
    family, pair = _two_axes(alpha, beta, kappa, slack, "n")
    yield from _frontiers(pair.feasible, alpha, beta, kappa, slack)
    yield from _ranges(pair, 0.1)
    yield Statement("witnesses", len(witnesses(pair.feasible, alpha, beta, every_policy(pair.feasible))), ">", 0, "0")
    yield Statement("budget_at_floor", float(budget(pair.feasible, alpha, beta)), "=", kappa * slack, "κs")
    yield Statement("twin_best_budget", _best_budget(pair.infeasible, alpha, beta), "<=", -kappa * slack, "−κs")
    yield Statement("target_kl", unlabelled_kl(*pair), "=", 0, "0")
    yield Statement("label_kl", labelled_kl(*pair), "<=", 8 * C0 * (kappa * slack) ** 2 / beta, "8C₀(κs)²/β")
    yield Statement("kl_at_window", family.window("n") * labelled_kl(*pair), "<=", CRITICAL_KL, "1/8")


def target_pair(alpha: float, beta: float, kappa: float, slack: float) -> Iterator[Statement]:
    """Theorem 5, Appendix B.2."""
    family, pair = _two_axes(alpha, beta, kappa, slack, "m")
    yield from _frontiers(pair.feasible, alpha, beta, kappa, slack)
    yield from _ranges(pair, 0.1)
    coverages = pair.feasible.coverage[pair.feasible.coverage >= beta / 2]
    lost = budget(pair.feasible, alpha, coverages) - budget(pair.infeasible, alpha, coverages)
    moved = np.abs(pair.feasible.q - pair.infeasible.q).sum() / 2
    yield Statement("moved_mass", moved, "<=", 2 * slack, "2s")
    yield Statement("least_budget_lost", lost.min(), ">=", 2 * kappa * slack, "aε = 2κs")
    yield Statement("twin_frontier", relaxed_frontier(pair.infeasible, alpha), "<", beta, "β")
    yield Statement("twin_best_budget", _best_budget(pair.infeasible, alpha, beta), "<", 0, "0")
    yield Statement("label_kl", labelled_kl(*pair), "=", 0, "0")
    yield Statement("target_kl", unlabelled_kl(*pair), "<=", 2 * moved**2 * (2 / beta + 4), "2ε²(2/β + 4)")
    yield Statement("kl_at_window", family.window("m") * unlabelled_kl(*pair), "<=", CRITICAL_KL, "1/8")


def oscillating_priors(amplitude: float, signs: list[int]) -> Iterator[Statement]:
    """Theorem 6. The thresholds of step R1 include every cell's midpoint."""
    alpha, beta, gamma = priors.ALPHA, priors.BETA, priors.GAMMA
    minus, plus = priors.oscillating(amplitude, signs)
    lattice, band_end = minus.lattice(priors.LATTICE_SIZE), policy_at(minus, 9 / 16)
    finer = cut(plus, np.cumsum(plus.p) - plus.p / 2)
    yield Statement("weight_amplitude", np.abs(plus.weights - 1).max(), "=", gamma, "γ")
    yield Statement("feasible_frontier", relaxed_frontier(minus, alpha), "=", 3 / 4, "3/4")
    yield Statement("feasible_lattice_frontier", lattice_frontier(minus, alpha, lattice), "=", 3 / 4, "3/4")
    yield Statement("margin", slack_and_kappa(minus, alpha, 11 / 16)[1], "=", amplitude, "b")
    yield Statement("band_coverage", minus.coverage[band_end], "=", 9 / 16, "9/16")
    yield Statement("risk_margin_over_b", (alpha - minus.risk[band_end]) / amplitude, "=", 1 / 3, "1/3")
    yield Statement("infeasible_frontier", relaxed_frontier(plus, alpha), "=", 7 / 16, "7/16")
    yield Statement("twin_best_budget", _best_budget(finer, alpha, beta), "<=", -amplitude * gamma / 8, "−bγg/2")
    # The first pair of cells, as the two bits of Lemma 2.
    side = np.select([plus.cells == 1, plus.cells == 2], [signs[0], -signs[0]])
    label_bit = np.average(side * (2 * plus.eta - 1), weights=plus.p * abs(side))
    yield Statement("label_bit_mean", label_bit, "=", 2 * amplitude, "θ = 2b")
    yield Statement("target_bit_mean", np.average(side, weights=plus.q * abs(side)), "=", gamma, "γ")


def pairwise_chi_square(source_rows: int, target_rows: int, theta: float, gamma: float) -> Iterator[Statement]:
    """Lemma 2, and the steps of its proof."""
    chi_square = priors.pair_chi_square(source_rows, target_rows, theta, gamma)
    source, target = (((1 + 3 * x**2) / (1 - x**2)) ** n - 1 for x, n in ((theta, source_rows), (gamma, target_rows)))
    up, down = priors.bit_counts(source_rows, theta), priors.bit_counts(source_rows, -theta)
    moment = ((up + down) / 2 * (up - down) ** 2 / (4 * up * down)).sum()
    yield Statement("channel_moment", moment, "=", source / 4, "(C_θ^N − 1)/4")
    yield Statement("chi_square_by_channel", chi_square, "<=", min(source, target), "min(C_θ^N, C_γ^M) − 1")
    yield Statement("chi_square_by_product", chi_square, "<=", source * target / 4, "(C_θ^N − 1)(C_γ^M − 1)/4")
    if signal := theta**2 * gamma**2 * source_rows * target_rows:
        constant = (16 / 3) ** 2 * math.exp(32 / 3) / 4
        yield Statement("constant_needed", math.log1p(chi_square) / signal, "<=", constant, "c_χ = (16/3)²e^(32/3)/4")
    else:
        yield Statement("chi_square_without_signal", chi_square, "=", 0, "0")


def known_loss_pair(alpha: float, beta: float, kappa: float, slack: float) -> Iterator[Statement]:
    """Theorem 8."""
    pair = minus, plus = le_cam.known_losses(alpha, beta, kappa, slack)
    moved, region = slack / 4, 2
    chi_square = ((plus.q - minus.q) ** 2 / minus.q).sum()
    yield from _frontiers(minus, alpha, beta, kappa, slack)
    yield from _ranges(pair, 0.05)
    yield Statement("region_coverage", minus.coverage[region], "=", beta + moved, "β + ε")
    yield Statement("region_budget", policy_budgets(minus, alpha)[region], "=", 3 * kappa * moved, "3κε")
    yield Statement("risk_margin", alpha - minus.risk[region], ">=", kappa * slack / 2, "κs/2")
    yield Statement("twin_best_budget", _best_budget(plus, alpha, beta), "=", -kappa * moved, "−κε")
    yield Statement("twin_frontier", relaxed_frontier(plus, alpha), "=", beta, "β")
    yield Statement("label_kl", labelled_kl(plus, minus), "=", 0, "0")
    yield Statement("target_kl", unlabelled_kl(plus, minus), "<=", chi_square, "χ²")
    yield Statement("chi_square", chi_square, "<=", 8 * moved**2 / (beta / 4 - moved / 2), "8ε²/(q₀ − ε)")


def plateau(alpha: float, beta: float, fixed_budget: float) -> Iterator[Statement]:
    """Lemma 3. The divergence, and so the labels needed, depends on the fixed budget φ₀ and not on a slack."""
    pair = le_cam.plateau(alpha, beta, fixed_budget)
    yield from _ranges(pair, 0.1)
    yield Statement("frontier_over_floor", relaxed_frontier(pair.feasible, alpha) / beta, "=", 3 / 2, "3/2")
    yield Statement("budget_at_floor", float(budget(pair.feasible, alpha, beta)), "=", fixed_budget, "φ₀")
    yield Statement("twin_safe_loss_rate", pair.infeasible.eta[0], "=", alpha, "α")
    yield Statement("twin_best_budget", _best_budget(pair.infeasible, alpha, beta), "<=", -fixed_budget, "−φ₀")
    yield Statement("kl_over_rate", labelled_kl(*pair) * beta / fixed_budget**2, "<=", 8 * C0, "8C₀, at the rate φ₀²/β")


def unsupported_mass(alpha: float, beta: float) -> Iterator[Statement]:
    """Proposition 2, with its worked example."""
    threshold = instances.unsupported_threshold(alpha, beta)
    harmless, harmful = (instances.unsupported(threshold, 0, loss) for loss in (0, 1))
    yield Statement("threshold", threshold, "=", 1 - (1 - alpha) * beta, "1 − (1 − α)β")
    yield Statement("data_kl", labelled_kl(harmless, harmful) + unlabelled_kl(harmless, harmful), "=", 0, "0")
    with_risk = instances.unsupported_threshold(alpha, beta, seen_loss=alpha / 2)
    yield Statement("threshold_with_seen_risk", with_risk, "<", threshold, "the risk-free threshold")
    least_risk = 0.5 - float(budget(instances.unsupported(0.6, 0.5, 1), 0.5, 0.5)) / 0.5
    yield Statement("example_risk", least_risk, "=", 0.6, "0.6")


def box_separation() -> Iterator[Statement]:
    """Proposition 4."""
    world, alpha, beta = instances.separation(), instances.SEPARATION_ALPHA, instances.SEPARATION_BETA
    lattice, (slack, kappa) = every_policy(world), slack_and_kappa(world, alpha, beta)
    box = np.array([instances.box_risk(world, policy) for policy in lattice])
    yield Statement("risk", world.risk[1], "=", 0.19, "0.19")
    yield Statement("box_risk", box[1], "=", 0.27, "0.27")
    yield Statement("frontier", relaxed_frontier(world, alpha), "=", 0.50625, "0.50625")
    yield Statement("lattice_frontier", lattice_frontier(world, alpha, lattice), "=", 0.50625, "0.50625")
    yield Statement("slack", slack, "=", 0.01625, "0.01625")
    yield Statement("margin", kappa, "=", 0.08, "0.08")
    yield Statement("budget", policy_budgets(world, alpha)[1], "=", 0.005, "0.005")
    yield Statement("budget_needed", kappa * slack / 8, "=", 0.0001625, "0.0001625")
    yield Statement("witness_coverage", world.coverage[witnesses(world, alpha, beta, lattice)].max(), "=", 0.5, "0.5")
    yield Statement("box_frontier", world.coverage[box <= alpha].max(), "=", 0.25, "0.25")
