"""Folders, archives and EDGAR envelopes, read as documents with their metadata."""

from doc2struct.sources.folders import walk
from doc2struct.sources.items import NOT_SELECTED, Item, unreadable
from doc2struct.sources.noise import original_of, second_copy
from doc2struct.sources.reading import lone_document, read_input, refuse_container
from doc2struct.sources.selection import Selection
from doc2struct.sources.wrappers import unwrap

__all__ = [
    "NOT_SELECTED",
    "Item",
    "Selection",
    "lone_document",
    "original_of",
    "read_input",
    "refuse_container",
    "second_copy",
    "unreadable",
    "unwrap",
    "walk",
]
