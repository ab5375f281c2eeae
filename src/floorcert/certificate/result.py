"""The answer of `certify`, as an object, as plain data and as text."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

FORMAT_VERSION = 1
WIDTH = 100
SHOWN_POLICIES = 5
METHODS = {
    "target-labels": "the exact test on labelled target rows",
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


def percent(share: float) -> str:
    """Three digits, counted on the side of whichever end is nearer: 7.25%, 61.3%, 99.95%."""
    return f"{100 - float(f'{100 - 100 * share:.3g}'):.10g}%" if share > 0.99 else f"{100 * share:.3g}%"


def stated(share: float) -> str:
    """A share that the user gave, unrounded."""
    return f"{100 * share:.10g}%"


def paragraph(text: str, indent: str = "  ") -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)


def bullets(heading: str, items: Sequence[str]) -> list[str]:
    return ["", heading, *(paragraph(f"- {item}") for item in items)] if items else []


def plain(result: Any) -> dict[str, Any]:
    """A result's fields as JSON would give them back."""
    fields = asdict(result)
    return {"format_version": FORMAT_VERSION} | {k: list(v) if isinstance(v, tuple) else v for k, v in fields.items()}


@dataclass(frozen=True)
class Estimate:
    """A threshold with its estimated target coverage and risk. `risk` is None where no label bears on it."""

    threshold: float
    coverage: float
    risk: float | None


@dataclass(frozen=True)
class Policy(Estimate):
    """A certified threshold. Its bounds hold for it alone; what holds for all of the range at once is the promise."""

    coverage_bound: float
    risk_bound: float
    drift_tolerance: float | None


@dataclass(frozen=True)
class Certificate:
    """A certificate or a refusal. It is true if `certified`. docs/certifying.md describes the fields."""

    certified: bool
    threshold: float | None
    accept: str
    reason: str
    explanation: str
    advice: tuple[str, ...]
    assumption: str
    assume: str | None
    drift: float
    drift_tolerance: float | None
    alpha: float
    beta: float
    delta: float
    method: str
    prefer: str
    range: tuple[Policy, ...]
    frontier: float | None
    curve: tuple[Estimate, ...]
    source_rows: int
    target_rows: int
    target_labels: int
    groups: int
    weight_bound: float | None
    cells: int | None
    seed: int | None
    digest: str

    def __bool__(self) -> bool:
        return self.certified

    def __repr__(self) -> str:
        shown = ("certified", "threshold", "reason", "assume", "drift_tolerance")
        return f"Certificate({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)}, ...)"

    def to_dict(self) -> dict[str, Any]:
        return plain(self)

    @property
    def headline(self) -> str:
        if self.certified:
            return f"CERTIFIED: accept rows with {self.accept.replace('threshold', repr(self.threshold))}"
        return f"REFUSED: {self.reason}"

    def terms(self) -> list[tuple[str, str]]:
        """The assumption and the drift tolerance, with their headings."""
        if not self.assume:
            return [("Assumption", self.assumption)]
        if self.drift_tolerance is None:
            return [("Assumption", self.assumption), ("Drift tolerance", "none, as nothing is certified.")]
        tolerance = (
            f"{self.drift_tolerance:g}. This threshold would still be certified with a drift of that much. "
            f"The confidence covers only the drift named in advance, {self.drift:g}."
        )
        return [("Assumption", self.assumption), ("Drift tolerance", tolerance)]

    def _table(self) -> list[str]:
        last = len(self.range) - 1
        rows = [("threshold", "coverage", "at least", "risk", "at most", "drift tolerance" if self.assume else "")]
        for policy in (
            self.range[i] for i in sorted({last * k // (SHOWN_POLICIES - 1) for k in range(SHOWN_POLICIES)})
        ):
            shares = (policy.coverage, policy.coverage_bound, policy.risk, policy.risk_bound)
            tolerance = "" if policy.drift_tolerance is None else f"{policy.drift_tolerance:g}"
            rows.append((repr(policy.threshold), *("-" if x is None else percent(x) for x in shares), tolerance))  # type: ignore[arg-type]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = (
            "".join(cell.rjust(width + 2) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
        )
        return ["", "The certified range, from its narrowest threshold to its widest:", *lines]

    def __str__(self) -> str:
        source = f"{self.source_rows:,} source rows; " if self.source_rows else ""
        groups = f"; {self.groups:,} groups" if self.groups > 1 else ""
        seed = "" if self.seed is None else f" The rows were split with seed {self.seed}."
        data = f"{source}{self.target_rows:,} target rows, {self.target_labels:,} of them labelled{groups}."
        facts = [*self.terms(), ("Method", f"{METHODS[self.method]}.{seed}"), ("Data", data)]
        lines = [self.headline, paragraph(self.explanation, ""), "", *(paragraph(": ".join(fact)) for fact in facts)]
        lines += self._table() if self.range else []
        return "\n".join(lines + bullets("Notes:" if self.certified else "What would help:", self.advice))
