"""The answer of `certify` and of `spot_check`: as an object, as a stored file and as text."""

import json
from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from floorcert._core.arrays import Bools
from floorcert._core.errors import InputError
from floorcert._core.files import atomic
from floorcert.certificate import rows, text
from floorcert.certificate.text import percent, stated

FORMAT_VERSION = 2
SHOWN_POLICIES = 5
HIGH, LOW = "score >= threshold", "score <= threshold"
METHODS = {
    "target-labels": "the exact test on labelled target rows",
    "target-units": "a test by betting on independent units of labelled target rows",
    "spot-check": "a spot check, which bets on labelled target rows in a random order",
    "stratified": "floorcert's own stratified certificate",
    "bprime": "the paper's B'",
    "oracle": "the paper's oracle with known weights",
}


class Reason(StrEnum):
    CERTIFIED = "certified"
    NO_EVIDENCE = "no-evidence"
    LABELS_NOT_RANDOM = "labels-not-random"
    ASSUMPTION_CONTRADICTED = "assumption-contradicted"
    FRONTIER_BELOW_FLOOR = "frontier-below-floor"
    FLOOR_STARVED = "floor-starved"
    RISK_STARVED = "risk-starved"


def guarantee(
    alpha: float, beta: float, delta: float, assumed: bool = False, what: str = "the target's traffic"
) -> str:
    """The sentence that a certificate stands for."""
    return (
        f"With {stated(1 - delta)} confidence, it accepts at least {stated(beta)} of {what}, and the mean loss of what it "
        f"accepts is at most {stated(alpha)}{', if the assumption holds' * assumed}."
    )


@dataclass(frozen=True)
class Estimate:
    """A threshold with its estimated target coverage and risk. `risk` is None where no label bears on it."""

    threshold: float
    coverage: float
    risk: float | None


@dataclass(frozen=True)
class Policy(Estimate):
    """A certified threshold, with the least coverage and the most risk that it is certified to have."""

    coverage_bound: float
    risk_bound: float
    drift_tolerance: float | None = None


@dataclass(frozen=True, kw_only=True)
class Certificate:
    """A certified threshold, or a refusal. It is true if `certified`, and prints as a short report.

    Attributes
    ----------
    certified, threshold, accept
        The decision, and its rule, such as ``score >= threshold``. With segments, each of the `parts` has its own threshold.
    reason, explanation, advice
        ``"certified"`` or the cause of a refusal, the same in words, and what would help.
    alpha, beta, delta
        The promise. If `alpha` or `beta` was left out, `sought` names it, and it holds the value found, or None in a refusal.
    assumption, assume, drift, scope
        What the guarantee rests on, in words and as given, and whether it is about future ``"traffic"`` or these ``"rows"``.
    drift_tolerance
        Under an assumption, the largest drift, in steps of alpha/100, at which the threshold would still be certified.
    range
        Certified thresholds from the narrowest to the widest, which all hold together. With target labels and no given
        thresholds, every value between the ends is certified too.
    frontier, curve
        The largest coverage whose estimated risk meets alpha, and the estimates at up to 100 thresholds.
    method, prefer, weight_bound, cells, seed
        The settings used.
    source_rows, target_rows, target_labels, groups, units
        The amounts of data.
    digest
        A SHA-256 of the values read. Row order, file format and the names of groups do not change it.
    compared, parts, name
        Whether ``"candidates"`` or ``"segments"`` were compared, and a certificate for each, with its `name`. The whole has
        the `name` of the chosen candidate.
    reserve
        The part of `delta` that was kept back, with which a spot check can go on from a refusal.
    reading, segment_column
        How a command read the score, the loss and any segments from its files, so that `apply` and `watch` can read them again.
    """

    certified: bool
    threshold: float | None
    accept: str
    reason: str
    explanation: str
    advice: tuple[str, ...] = ()
    assumption: str
    assume: str | None = None
    drift: float = 0.0
    drift_tolerance: float | None = None
    alpha: float | None
    beta: float | None
    delta: float
    method: str
    prefer: str = "coverage"
    range: tuple[Policy, ...] = ()
    frontier: float | None = None
    curve: tuple[Estimate, ...] = ()
    source_rows: int = 0
    target_rows: int
    target_labels: int
    groups: int = 1
    weight_bound: float | None = None
    cells: int | None = None
    seed: int | None = None
    digest: str
    # Format 1 ends here. Its files take these defaults.
    scope: str = "traffic"
    sought: str | None = None
    units: int | None = None
    reserve: float = 0.0
    reading: dict[str, Any] | None = None
    segment_column: str | None = None
    name: str | None = None
    compared: str | None = None
    parts: tuple["Certificate", ...] = ()

    def __bool__(self) -> bool:
        return self.certified

    def __repr__(self) -> str:
        shown = ("certified", "threshold", "reason", "alpha", "beta", "assume")
        return f"Certificate({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)}, ...)"

    def accepts(self, scores: ArrayLike, segments: ArrayLike | None = None) -> Bools:
        """Mark the rows that the certificate lets you answer automatically.

        Parameters
        ----------
        scores
            One for each row. A row whose score is NaN is not accepted.
        segments
            Each row's segment, for a certificate by segment. No row is accepted in a segment that is refused or unknown.

        Returns
        -------
        numpy.ndarray of bool
            True for an accepted row. A refusal has no threshold, and raises `InputError`.
        """
        if (segments is not None) != (self.compared == "segments"):
            raise InputError("give `segments` for a certificate by segment, and for no other")
        if not (self or any(self.parts)):
            raise InputError(f"this is a refusal ({self.reason}), so it has no threshold to apply")
        sign = 1 if self.accept == HIGH else -1
        values = sign * rows.scores("scores", scores, blanks=True)
        if segments is None:
            assert self.threshold is not None
            return values >= sign * self.threshold
        rows.check_match({"scores": scores, "segments": segments})
        [codes], names = rows.named("segments", [segments])
        thresholds = {part.name: sign * part.threshold for part in self.parts if part.threshold is not None}
        return values >= np.array([thresholds.get(name, np.inf) for name in names])[codes]

    def to_dict(self) -> dict[str, Any]:
        """The fields as JSON holds them, with `format_version`."""
        return {"format_version": FORMAT_VERSION} | json.loads(json.dumps(asdict(self)))

    def save(self, path: str | PathLike[str]) -> None:
        """Store it as JSON, which `Certificate.load` opens in this and every later version."""
        with atomic(Path(path)) as scratch:
            scratch.write_text(json.dumps(self.to_dict(), indent=2, allow_nan=False) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Certificate":
        """Open a certificate that `save`, ``--out`` or ``--json`` stored, in any version of floorcert up to this one."""
        try:
            return cls.from_dict(json.loads(Path(path).read_bytes()))
        except ValueError as error:
            raise InputError(f"{path} is not a certificate that this floorcert can open: {error}") from None

    @classmethod
    def from_dict(cls, stored: Any) -> "Certificate":
        """The reverse of `to_dict`."""
        if not isinstance(stored, dict) or not {"format_version", "accept"} <= stored.keys():
            raise InputError("it was not written by certify or spotcheck")
        if stored["format_version"] not in range(1, FORMAT_VERSION + 1):
            raise InputError(f"its format is {stored['format_version']!r}. Upgrade floorcert.")
        return cls._checked({name: value for name, value in stored.items() if name != "format_version"})

    @classmethod
    def _checked(cls, stored: dict[str, Any]) -> "Certificate":
        from pydantic import TypeAdapter, ValidationError

        if unknown := stored.keys() - {field.name for field in fields(cls)}:
            raise InputError(f"it has the unknown field {min(unknown)!r}")
        try:
            result = TypeAdapter(cls).validate_json(json.dumps(stored, allow_nan=False), strict=True)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"its field {'.'.join(map(str, first['loc']))} is damaged: {first['msg']}") from None
        for own in (result, *result.parts):
            listed = own.threshold in [policy.threshold for policy in own.range] and None not in (own.alpha, own.beta)
            consistent = own.certified == listed and own.certified == (own.threshold is not None)
            if (
                own.accept not in (HIGH, LOW)
                or own.method not in METHODS
                or not (consistent or own.compared == "segments")
            ):
                raise InputError("its threshold, rule or method disagrees with the rest of it, so it was edited")
        return result

    def to_html(self, command: str | None = None) -> str:
        """One self-contained page of evidence for a reviewer. `command` is what checks it again from the data."""
        from floorcert.certificate.evidence_page import whole

        return whole(self, command)

    def _repr_html_(self) -> str:
        from floorcert.certificate.evidence_page import brief

        return brief(self)

    @property
    def rule(self) -> str:
        return self.accept.replace("threshold", repr(self.threshold))

    @property
    def headline(self) -> str:
        if not self:
            return f"REFUSED: {self.reason}"
        if self.compared == "segments":
            return f"CERTIFIED: each of the {len(self.parts):,} segments has a threshold"
        return f"CERTIFIED: accept rows with {self.rule}" + (f", for {self.name!r}" if self.compared else "")

    def terms(self) -> list[tuple[str, str]]:
        """The assumption and the drift tolerance, with their headings."""
        if self.drift_tolerance is None:
            return [("Assumption", self.assumption)]
        tolerance = (
            f"{self.drift_tolerance:g}. This threshold would still be certified with a drift of that much. "
            f"The confidence covers only the drift named in advance, {self.drift:g}."
        )
        return [("Assumption", self.assumption), ("Drift tolerance", tolerance)]

    def facts(self) -> list[tuple[str, str]]:
        """The terms, the method and the data, with their headings."""
        source = f"{self.source_rows:,} source rows; " if self.source_rows else ""
        groups = f"; {self.groups:,} groups" if self.groups > 1 else ""
        units = f", in {self.units:,} units" if self.units else ""
        seed = "" if self.seed is None else f" The rows were shuffled with seed {self.seed}."
        data = f"{source}{self.target_rows:,} target rows{units}, {self.target_labels:,} of them labelled{groups}."
        return [*self.terms(), ("Method", f"{METHODS[self.method]}.{seed}"), ("Data", data), ("Digest", self.digest)]

    def tables(self) -> dict[str, list[list[str]]]:
        """The parts, and some of the certified range, by their captions. A table's first row is its headings."""
        tables, estimates = {}, ["threshold", "estimated coverage", "estimated risk"]
        if self.compared:
            sought = [self.sought] if self.sought else []
            lines = [[self.compared[:-1], "verdict", "labels", *estimates, *sought]]
            for part in self.parts:
                chosen = next((policy for policy in part.range if policy.threshold == part.threshold), None)
                labels = part.source_rows if part.assume else part.target_labels
                found = [stated(getattr(part, name)) if part else "-" for name in sought]
                lines.append([repr(part.name), part.reason, f"{labels:,}", *_cells(chosen), *found])
            tables[f"The {self.compared}:"] = lines
        if self.range:
            last, assumed = len(self.range) - 1, bool(self.assume)
            shown = [self.range[i] for i in sorted({last * k // (SHOWN_POLICIES - 1) for k in range(SHOWN_POLICIES)})]
            tables["The certified range, from its narrowest threshold to its widest:"] = [
                estimates + ["drift tolerance"] * assumed,
                *(_cells(policy) + [f"{policy.drift_tolerance or 0:g}"] * assumed for policy in shown),
            ]
        return tables

    def __str__(self) -> str:
        lines = [self.headline, text.paragraph(self.explanation, ""), ""]
        lines += [text.paragraph(": ".join(fact)) for fact in self.facts()]
        lines += [line for table in self.tables().items() for line in text.columns(*table)]
        return "\n".join(lines + text.bullets("Notes:" if self else "What would help:", self.advice))


def _cells(policy: Estimate | None) -> list[str]:
    if policy is None:
        return ["-"] * 3
    return [repr(policy.threshold), percent(policy.coverage), "-" if policy.risk is None else percent(policy.risk)]
