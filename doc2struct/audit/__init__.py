"""Finds the documents and pages that are worth a second look, with no labels.

`running` takes `documents` from files and rows from `shards`, and both gather them into `groups`.
The `checks` in `wording`, `order`, `outline` and `tables` read their rows. `completeness` and
`damage` need the sources.
"""
