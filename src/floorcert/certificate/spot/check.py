"""`spot_check`, and the object that takes it one round at a time."""

import math
import secrets
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Floats, Ints
from floorcert._core.errors import InputError
from floorcert.certificate import checks, rows
from floorcert.certificate.inputs import is_copy
from floorcert.certificate.promise import RESERVE, Promise, check_choice, fraction, whole
from floorcert.certificate.result import Certificate
from floorcert.certificate.spot import answer, cost
from floorcert.certificate.spot.design import ROWS, SCOPES, TRAFFIC, Design
from floorcert.certificate.spot.hints import from_source
from floorcert.certificate.spot.ledger import Entry, Ledger
from floorcert.certificate.spot.search import Search
from floorcert.certificate.spot.stages import Stage

LARGEST_BUDGET = 10**9
# A round is at least this share of the labels so far, which bounds the number of rounds and wastes about half of it.
# With a budget that waste comes again at every rung, so the share is an eighth of this.
LEAST_ROUND = 0.02


def _hints(scores: Floats, hints: Any, source_scores: Any, source_losses: Any) -> Floats | None:
    if source_scores is None and source_losses is None:
        return None if hints is None else rows.numbers("hints", hints, (0, 1))
    if hints is not None:
        raise InputError("give `hints`, or a source to make them from, but not both")
    if source_scores is None or source_losses is None:
        raise InputError("a source needs both `source_scores` and `source_losses`")
    source = rows.scores("source_scores", source_scores)
    rows.check_match({"source_scores": source_scores, "source_losses": source_losses})
    losses = rows.numbers("source_losses", source_losses, (0, 1))
    if is_copy({"scores": source, "losses": losses}, {"scores": scores, "losses": None}):
        raise InputError("the source has the very same scores as the pool, but they must be separate samples")
    return from_source(scores, source, losses)


class SpotCheck:
    """A spot check, one round at a time: ask for `next_round`, `add` its labels, and read the `result` once it is `settled`.

    It takes the arguments of `spot_check`, apart from `label`.

    Attributes
    ----------
    budget
        The most labels to ask for, or None. Raise it to go on after the check has settled.

    Examples
    --------
    >>> import numpy as np
    >>> scores = np.linspace(0, 1, 10_000)
    >>> check = SpotCheck(scores=scores, alpha=0.1, beta=0.6, seed=1)
    >>> while not check.settled:
    ...     positions = check.next_round(50)
    ...     check.add(positions, scores[positions] < 0.2)
    >>> check.result().certified
    True
    """

    def __init__(
        self,
        *,
        scores: ArrayLike,
        alpha: float,
        beta: float,
        delta: float = 0.05,
        budget: int | None = None,
        scope: str = TRAFFIC,
        hints: ArrayLike | None = None,
        seed: int | None = None,
        lower_is_better: bool = False,
        source_scores: ArrayLike | None = None,
        source_losses: ArrayLike | None = None,
        after_certify: ArrayLike | None = None,
    ) -> None:
        self.promise = Promise(fraction("alpha", alpha), fraction("beta", beta), delta)
        check_choice("scope", scope or repr(scope), SCOPES)
        self.scope, self.lower_is_better, self.budget = scope, bool(lower_is_better), budget
        self.seed = secrets.randbits(48) if seed is None else whole("seed", seed, 0, 2**53)
        self.first_budget, self.asked = self.budget, dict[int, None]()
        # What the command line keeps with the check: where the pool is, how it is read, and the sheets written.
        self.command: dict[str, Any] = {}

        given = rows.scores("scores", scores)
        rows.check_match({"scores": scores, "hints": hints, "after_certify": after_certify})
        guesses, ranked = _hints(given, hints, source_scores, source_losses), self.sign * given
        self.bought, spent = None, self.promise
        if after_certify is not None:
            self.bought = rows.numbers("after_certify", after_certify, (0, 1), blanks=True).copy()
            spent = self.promise.changed(delta=RESERVE * self.promise.delta)
        ledger = Ledger(np.full(len(given), np.nan) if self.bought is None else self.bought)
        if self.bought is not None and scope == ROWS:
            raise InputError("`after_certify` goes on with the promise that was refused, whose scope is 'traffic'")
        if ledger.bought and not checks.labels_look_random(rows.Sorted.of(ranked, self.bought), -math.inf):
            raise InputError(
                "the labelled rows score differently from the others, so they are not a uniformly random sample. "
                + answer.WITHOUT_LABELS
            )
        design = Design.of(spent, scope, self.seed, ranked, guesses, ~np.isnan(ledger.losses))
        self.search = Search(spent, design, ranked, None if guesses is None else guesses.copy(), ledger, self.budget)
        self.sizes = [len(given)]
        if ledger.bought:
            self.search.follow(Stage.plain(ledger.bought, spent.alpha, len(design.edges) + 1))
        self.search.read()

    @property
    def sign(self) -> int:
        return -1 if self.lower_is_better else 1

    @property
    def budget(self) -> int | None:
        return self._budget

    @budget.setter
    def budget(self, labels: int | None) -> None:
        self._budget = None if labels is None else whole("budget", labels, 1, LARGEST_BUDGET)

    @property
    def waiting(self) -> Ints:
        """The rows that were asked for and have no answer yet. Until they do, they count as losses."""
        return np.array([row for row in self.asked if row not in self.search.ledger.seen], np.int64)

    @property
    def room(self) -> float:
        """How many more rows the budget lets the check ask for."""
        return math.inf if self.budget is None else max(self.budget - len(self.asked), 0)

    def _over(self) -> bool:
        return not self.search.head or (self.budget is None and bool(self.search.certified))

    @property
    def settled(self) -> bool:
        """Whether the check wants no more labels."""
        if self._over():
            return True
        return not len(self.waiting) if not self.room else not len(self.search.wanted(1, 1)) or self._over()

    @property
    def labels_needed(self) -> int | None:
        """An estimate of the labels still to come, or None if those so far suggest a risk of at least alpha."""
        if self.settled:
            return 0
        if self.budget is not None:
            return int(self.room) + len(self.waiting)
        return cost.labels_left(self.search)

    @property
    def progress(self) -> float:
        """How much of the evidence that the next threshold needs is in, from 0 to 1. Losses set it back."""
        head, search = self.search.head, self.search
        if not head or self._over():
            return float(bool(search.certified))
        wealth = head.path(search.stream.draws, search.losses, 1.0)[1][-1]
        return math.log(np.clip(wealth, 1, head.goal)) / math.log(head.goal)

    def _wanted(self, size: int | None) -> list[int]:
        search, labels = self.search, len(self.search.ledger.seen)
        if size is None:
            least = LEAST_ROUND * (labels + 1) if self.budget is None else LEAST_ROUND * (labels + 1) / 8
            return search.wanted(math.ceil(least), max(64, labels // 4)).tolist()
        if self.budget is None:
            return search.wanted(size, size).tolist()
        # Each rung needs only a few labels more than the last, so a round of any size must look several rungs ahead.
        assert search.head
        rates, wanted, future = search.loss_rates(search.head), list[int](), search.supposing()
        future.read()
        while len(wanted) < size and len(more := future.wanted(1, size - len(wanted))):
            future.losses[more] = rates[search.design.levels(search.hints, more)]
            wanted += more.tolist()
            future.read()
        search.read()
        return wanted

    def next_round(self, size: int | None = None) -> Ints:
        """The positions of the rows to label next, which are none once the check is settled.

        Parameters
        ----------
        size
            How many rows to ask for. By default it is the fewest that could settle the next threshold, which wastes almost
            no labels and takes dozens of rounds. Rows that still wait for an answer are among them.
        """
        size = None if size is None else whole("size", size, 1, LARGEST_BUDGET)
        if self.settled:
            return np.empty(0, np.int64)
        chosen = []
        for row in self._wanted(size) if self.room else self.waiting[:size].tolist():
            if row in self.asked or self.room:
                self.asked[row] = None
                chosen.append(row)
        return np.array(chosen, np.int64)

    def add(self, positions: ArrayLike, losses: ArrayLike, *, correction: bool = False, note: str = "") -> None:
        """Take the labels of rows that were asked for, in any order and any number at a time.

        Parameters
        ----------
        positions, losses
            Each loss is from 0 to 1. NaN marks a row that cannot be labelled, which counts as a loss unless a label follows.
        correction
            Let these replace earlier labels of the same rows. Otherwise the higher of two labels counts. Both stay on record.
        note
            Kept on record with the labels, to say where they came from.
        """
        ledger, places = self.search.ledger, np.asarray(positions)
        if places.shape == np.shape(losses) == (0,):
            return
        if places.ndim != 1 or places.dtype.kind not in "iu":
            raise InputError("`positions` must be a list of whole numbers, such as `next_round` returns")
        values = rows.numbers("losses", losses, (0, 1), blanks=True)
        if len(values) != len(places):
            raise InputError(f"there are {len(values):,} losses for {len(places):,} positions")
        if stray := [row for row in places.tolist() if row not in self.asked and row not in ledger.seen]:
            raise InputError(f"the row at position {stray[0]} was not asked for, so none of these labels was taken")
        pairs = zip(places.tolist(), values.tolist(), strict=True)
        self.enter([Entry(row, None if math.isnan(loss) else loss, correction, note) for row, loss in pairs])

    def enter(self, entries: list[Entry]) -> None:
        if sum(map(self.search.ledger.record, entries)):
            self.search.restart()
        self.search.read()

    def extend(self, scores: ArrayLike, hints: ArrayLike | None = None) -> None:
        """Add fresh unlabelled rows of the same traffic to the end of the pool, for a check that has run out of rows.

        In a check with hints, new rows that have none take those of their neighbours in score.
        """
        search = self.search
        if self.scope == ROWS:
            raise InputError("a promise of scope 'rows' is about the pool as it was, so no rows can be added")
        if hints is not None and search.hints is None:
            raise InputError("this check was started without hints, so it cannot use those of new rows")
        more = self.sign * rows.scores("scores", scores)
        rows.check_match({"scores": scores, "hints": hints})
        if search.hints is not None:
            guesses = from_source(more, search.scores, search.hints) if hints is None else hints
            search.hints = np.append(search.hints, rows.numbers("hints", guesses, (0, 1)))
        search.design = search.design.extended(self.seed, len(search.scores), len(more))
        search.scores = np.append(search.scores, more)
        search.losses = search.ledger.losses = np.append(search.losses, np.full(len(more), np.nan))
        self.sizes.append(len(search.scores))

    def run(self, label: Callable[[Ints], ArrayLike]) -> Certificate:
        """Ask `label` for round after round until the check is settled. If it raises, earlier rounds are kept."""
        while len(positions := self.next_round()):
            losses = label(positions.copy())
            if np.shape(losses) != positions.shape:
                raise InputError(
                    f"`label` must return a loss for each of the {len(positions):,} positions that it is given"
                )
            self.add(positions, losses)
        return self.result()

    def result(self) -> Certificate:
        """What the labels so far certify. It is valid whenever you ask, and a refusal until a threshold has passed."""
        return answer.certificate(self)

    def save(self, folder: str | PathLike[str]) -> None:
        """Store the check in a new folder, or over an earlier state of itself. Any other folder is refused."""
        from floorcert.certificate.spot import folder as stored

        stored.save(self, Path(folder))

    @classmethod
    def load(cls, folder: str | PathLike[str]) -> Self:
        """Replay a check that `save` or ``floorcert spotcheck`` stored, from its seed and its labels."""
        from floorcert.certificate.spot import folder as stored

        return stored.load(cls, Path(folder))


def spot_check(
    *,
    scores: ArrayLike,
    label: Callable[[Ints], ArrayLike],
    alpha: float,
    beta: float,
    delta: float = 0.05,
    budget: int | None = None,
    scope: str = TRAFFIC,
    hints: ArrayLike | None = None,
    seed: int | None = None,
    lower_is_better: bool = False,
    source_scores: ArrayLike | None = None,
    source_losses: ArrayLike | None = None,
    after_certify: ArrayLike | None = None,
) -> Certificate:
    """Certify a threshold that accepts at least `beta` with a mean loss of at most `alpha`, asking for labels as needed.

    The chance of certifying any threshold that breaks the promise is at most `delta`. `SpotCheck` does the same one round at
    a time, and can be stored and taken further.

    Parameters
    ----------
    scores
        The pool of unlabelled rows. High scores are accepted first, unless `lower_is_better`.
    label
        Takes an array of positions in the pool, and returns those rows' losses, from 0 to 1. NaN marks a row that cannot be
        labelled, and counts as a loss. It is never asked for a row twice.
    alpha, beta, delta
        The promise, and the chance of a wrong certificate.
    budget
        The most labels to ask for, which are spent on the widest threshold. With none, the check stops at the first
        certificate, or when the labels show that the promise is out of reach, or when the pool runs out.
    scope
        ``"traffic"`` makes the promise about future rows, and needs the pool's to be independent draws like them. ``"rows"``
        makes it about the pool itself, and needs nothing.
    hints
        A guess of each row's loss, from 0 to 1, such as a judge model's verdict. Hints change the cost, never the guarantee.
    seed
        Fixes the shuffle. It is fresh unless given, and is recorded in the result. Trying seeds voids the guarantee.
    source_scores, source_losses
        Labelled rows from elsewhere, from which to make the hints.
    after_certify
        To go on from a refusal by `certify`, its `target_losses`, with the same scores and promise. Those labels are used
        again, and the two together keep within `delta`.

    Returns
    -------
    Certificate
        Its `target_labels` is the number of rows asked for, with any from `after_certify`.

    References
    ----------
    Waudby-Smith and Ramdas, "Estimating means of bounded random variables by betting", 2024.

    Examples
    --------
    >>> import numpy as np
    >>> rng = np.random.default_rng(0)
    >>> scores = rng.random(20_000)
    >>> wrong = rng.random(20_000) < 0.3 * (1 - scores) ** 2
    >>> result = spot_check(scores=scores, label=lambda positions: wrong[positions], alpha=0.1, beta=0.6, seed=1)
    >>> result.certified, result.target_labels < 500
    (True, True)
    """
    options = locals().copy()
    if not callable(options.pop("label")):
        raise InputError("`label` must be a function that takes positions and returns their losses")
    return SpotCheck(**options).run(label)
