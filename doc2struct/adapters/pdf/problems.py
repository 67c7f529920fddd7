"""What went wrong in a PDF, and on which pages."""

from collections import defaultdict
from itertools import groupby

LISTED_RANGES = 20


class Problems:
    """Gathers the pages that each problem has, to report it once."""

    def __init__(self) -> None:
        self._pages: dict[tuple[str, str], list[int]] = defaultdict(list)

    def add(self, code: str, message: str, page: int | None = None) -> None:
        pages = self._pages[code, message]
        if page is not None:
            pages.append(page)

    def as_list(self) -> list[str]:
        return [
            f"{code}: {_page_list(pages)}: {message}" if pages else f"{code}: {message}"
            for (code, message), pages in self._pages.items()
        ]


def _page_list(pages: list[int]) -> str:
    """Such as "pages 1-3, 7"."""
    runs = [
        [page for _, page in run]
        for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0])
    ]
    names = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    rest = sum(map(len, runs[LISTED_RANGES:]))
    listed = ", ".join(names[:LISTED_RANGES]) + (f" and {rest} more" if rest else "")
    return f"pages {listed}" if len(pages) > 1 else f"page {listed}"
