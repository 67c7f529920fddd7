"""Tries a user's pattern outside the structure stage, within the same time."""

import regex

from doc2struct._fast.structure.matcher import SECONDS_A_LINE
from doc2struct.errors import RulesError


def search(pattern: str, text: str) -> regex.Match[str] | None:
    try:
        return regex.search(pattern, text, timeout=SECONDS_A_LINE)
    except TimeoutError:
        raise RulesError(f"the pattern {pattern!r} took over {SECONDS_A_LINE:g} s") from None
