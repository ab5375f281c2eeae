"""`certify`: from a user's rows to a certificate or a refusal."""

from collections.abc import Mapping

from numpy.typing import ArrayLike

from floorcert._core.errors import InputError
from floorcert.certificate import options, several
from floorcert.certificate.answer import answer
from floorcert.certificate.inputs import checked
from floorcert.certificate.promise import Promise
from floorcert.certificate.result import Certificate

Columns = ArrayLike | Mapping[str, ArrayLike]


def certify(
    *,
    target_scores: Columns,
    target_losses: Columns | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    delta: float = 0.05,
    lower_is_better: bool = False,
    prefer: str | None = None,
    thresholds: ArrayLike | None = None,
    target_segments: ArrayLike | None = None,
    target_units: ArrayLike | None = None,
    assume: str | None = None,
    source_scores: Columns | None = None,
    source_losses: Columns | None = None,
    source_segments: ArrayLike | None = None,
    source_groups: Columns | None = None,
    target_groups: Columns | None = None,
    drift: float = 0.0,
    method: str | None = None,
    source_weights: ArrayLike | None = None,
    weight_bound: float | None = None,
    cells: int | None = None,
    seed: int | None = None,
) -> Certificate:
    """Certify a threshold that accepts at least `beta` of the target with a mean loss of at most `alpha`, or refuse.

    Parameters
    ----------
    target_scores, target_losses
        The traffic that the promise is about. Losses are in [0, 1], with NaN for a row that has no label. The labelled rows
        must be a uniformly random sample. A DataFrame or dict holds several candidates, and the best certified one is chosen.
    alpha, beta
        The most risk and the least coverage to allow. Leave out `beta` to find the most that can be automated, or `alpha` to
        find the least risk that can be certified.

    Returns
    -------
    Certificate
        It is true if a threshold is certified. `threshold` holds that, and `reason` and `advice` explain a refusal. The
        chance that any threshold in it breaks the promise is at most `delta`.

    Other Parameters
    ----------------
    delta
        The chance of a wrong certificate.
    lower_is_better
        Accept scores of at most the threshold, not of at least it.
    prefer
        "coverage" picks the widest certified threshold, and "safety" the narrowest, which is the default under an assumption.
    thresholds
        The only thresholds to consider, chosen without a look at these rows.
    target_segments, source_segments
        Each row's segment, such as its customer. Every segment gets a threshold of its own, and all hold together.
    target_units
        Each row's user, document or day, if rows that share one are not independent.
    assume
        None rests the certificate on the target's labels alone. "covariate-shift" assumes that target rows have no higher a
        mean loss than source rows of the same score band and group. The target's labels then test that.
    source_scores, source_losses
        Labelled rows from elsewhere. They are evidence only with `assume`.
    source_groups, target_groups
        One or more columns that split the bands, and so weaken the assumption. The promise is still about all rows together.
    drift
        How much higher the target's mean loss may be, under the assumption.
    method
        Under the assumption: "stratified" (the default), or the paper's "bprime" or "oracle".
    source_weights, weight_bound, cells, seed
        For the paper's methods: the oracle's true density ratios; the largest that a ratio can be; the score bands of B′ (4);
        and the seed of their random split, which is fresh unless given, and is recorded in the result.

    Raises
    ------
    InputError
        For bad input, or an argument that would be ignored.

    References
    ----------
    Liu, Qiao, Zhang and Chen, *Certify or Refuse*, pose the problem. The default methods are floorcert's own, and the manual
    has their proofs.

    Examples
    --------
    >>> import numpy as np
    >>> rng = np.random.default_rng(0)
    >>> scores = rng.random(2_000)
    >>> losses = rng.random(2_000) < 0.3 * (1 - scores) ** 2
    >>> result = certify(target_scores=scores, target_losses=losses, alpha=0.1, beta=0.6)
    >>> result.certified, result.accept
    (True, 'score >= threshold')
    """
    promise = Promise(alpha, beta, delta, assume, drift)
    how = options.chosen(
        promise,
        method=method,
        prefer=prefer,
        lower_is_better=lower_is_better,
        thresholds=thresholds,
        in_units=target_units is not None,
        weighted=source_weights is not None,
        weight_bound=weight_bound,
        cells=cells,
        seed=seed,
    )
    source = {"scores": source_scores, "losses": source_losses, "groups": source_groups, "segments": source_segments}
    target = {"scores": target_scores, "losses": target_losses, "groups": target_groups, "segments": target_segments}
    source["weights"], target["units"] = source_weights, target_units
    segments = [column for column in (target_segments, source_segments) if column is not None]
    if several.candidate_names(source, target):
        if segments:
            raise InputError("several candidates cannot be certified by segment. Choose one on other rows first.")
        return several.best_candidate(promise, how, source, target)
    source_rows, target_rows = checked(promise, source, target, lower_is_better)
    if not segments:
        return answer(promise, how, source_rows, target_rows)
    if len(segments) != (2 if source_rows else 1):
        raise InputError("segments are needed for both the source and the target, or for neither")
    return several.by_segment(promise, how, source_rows, target_rows, segments)
