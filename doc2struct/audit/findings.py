"""What an audit reports."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from math import prod
from typing import Any

from doc2struct.batch.ledger import UNREADABLE

MOST_PLACES = 20  # pages or rows that one finding lists
QUOTED_CHARACTERS = 60

# How sure a finding is that the document is not fit for use.
CERTAIN, LIKELY, POSSIBLE = 1.0, 0.6, 0.3

_PAGE_LIST = re.compile(r"\w+: pages? ([\d, -]+)")


@dataclass
class Finding:
    """One reason to look at a document."""

    signal: str  # a stable name, fit for counting
    severity: float  # from 0 to 1
    message: str
    pages: list[int] = field(default_factory=list)  # the worst first
    rows: list[int] = field(default_factory=list)  # by `id`

    def __post_init__(self) -> None:
        self.severity = round(self.severity, 2)
        self.pages = list(dict.fromkeys(self.pages))[:MOST_PLACES]
        self.rows = list(dict.fromkeys(self.rows))[:MOST_PLACES]


Verdict = tuple[str, list[Finding]]  # on the document of a source


@dataclass
class Suspect:
    """A document with findings, the gravest first."""

    source: str
    score: float
    pages: list[int]  # the worst first
    findings: list[Finding]

    @classmethod
    def of(cls, source: str, findings: Iterable[Finding]) -> "Suspect":
        ranked = sorted(findings, key=lambda finding: -finding.severity)
        weights: dict[int, float] = {}
        for finding in ranked:
            for page in finding.pages:
                weights[page] = weights.get(page, 0) + finding.severity
        pages = sorted(weights, key=lambda page: -weights[page])[:MOST_PLACES]
        return cls(source, round(1 - prod(1 - one.severity for one in ranked), 3), pages, ranked)


@dataclass
class AuditReport:
    """Counts over all documents, and the `limit` worst of them, or all if it is None."""

    limit: int | None = None
    documents: int = 0
    flagged: int = 0
    unreadable: int = 0  # inputs that could not be opened, and so were not looked at
    signals: Counter[str] = field(default_factory=Counter)  # documents with each
    suspects: list[Suspect] = field(default_factory=list)

    def add(self, source: str, findings: list[Finding]) -> None:
        self.documents += 1
        if findings:
            self.flagged += 1
            self.unreadable += findings[0].message.startswith(f"{UNREADABLE}:")
            self.signals.update({finding.signal for finding in findings})
            self.suspects.append(Suspect.of(source, findings))
            if self.limit is not None and len(self.suspects) > 2 * self.limit:
                self.rank()

    def rank(self) -> None:
        self.suspects.sort(key=lambda suspect: (-suspect.score, suspect.source))
        self.suspects = self.suspects[: self.limit]

    def to_dict(self) -> dict[str, Any]:
        return {
            "documents": self.documents,
            "flagged": self.flagged,
            "signals": dict(sorted(self.signals.items(), key=lambda pair: (-pair[1], pair[0]))),
            "suspects": [asdict(suspect) for suspect in self.suspects],
        }


def findings_of_status(status: str, problems: Iterable[str]) -> list[Finding]:
    """What the conversion itself has told."""
    if status == "skipped":  # bytes of no known kind may once have been a document
        return [Finding(status, POSSIBLE, one) for one in problems if one.startswith("binary:")]
    if status == "empty":
        return [Finding("empty", LIKELY, "it holds no text")]
    severity = CERTAIN if status == "failed" else LIKELY
    return [Finding(status, severity, problem, _pages_in(problem)) for problem in problems]


def _pages_in(problem: str) -> list[int]:
    listed = _PAGE_LIST.match(problem)
    runs = re.findall(r"(\d{1,9})(?:-(\d{1,9}))?", listed[1] if listed else "")
    return [
        n for first, last in runs for n in range(int(first), int(last or first) + 1)[:MOST_PLACES]
    ]


def by_share(share: float) -> float:
    """The severity of a fault that touches this share of a document."""
    return POSSIBLE + (0.9 - POSSIBLE) * min(1.0, share)


def quoted(text: str) -> str:
    cut = "…" if len(text) > QUOTED_CHARACTERS else ""
    return f'"{" ".join(text[:QUOTED_CHARACTERS].split())}{cut}"'
