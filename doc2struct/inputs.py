"""What callers pass to the Python calls, as documents."""

import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias

from doc2struct import sources
from doc2struct.adapters.sniffing import refuse_binary
from doc2struct.documents import Content, Document, Format, Outcome
from doc2struct.errors import InputError

Data: TypeAlias = "Content | str | os.PathLike[str]"
Source: TypeAlias = "Content | str | os.PathLike[str] | IO[bytes]"

UNNAMED = "<bytes>"


def document_of(data: Data, format: Format) -> Document:
    """One document that the caller says is of this format. Here a str is content."""
    name = os.fsdecode(data) if isinstance(data, os.PathLike) else UNNAMED
    try:
        if isinstance(data, os.PathLike):
            content: Content = Path(data).read_bytes()
        elif isinstance(data, str) and format != "pdf":
            name, content = "<str>", data.encode(errors="replace")
        else:
            content = _content(data)
        body, columns, _ = sources.unwrap(content)
        sources.refuse_container(body)
        if format != "pdf" and not isinstance(data, str):
            refuse_binary(body)
    except OSError as error:
        raise _unreadable(error, name) from error
    except InputError as error:
        error.source = name
        raise
    return Document(body, name, format, columns)


def items_of(source: Source) -> tuple[str, Document | Iterator[Document | Outcome]]:
    """The source's name, and its one document or else all that it holds. Here a str is a path."""
    if not isinstance(source, bytes):
        if isinstance(source, str | os.PathLike):
            name = os.fsdecode(source)
            return name, _lone_or_all(name, _read_path(name))
        if hasattr(source, "read"):
            name = str(getattr(source, "name", "<file>"))
            return name, _lone_or_all(name, _read_file(source, name))
        source = _content(source)
    return UNNAMED, sources.lone_document(source, UNNAMED) or _lone_or_all(
        UNNAMED, sources.read_input(source, UNNAMED, named=True)
    )


def _content(data: Any) -> Content:
    if isinstance(data, bytes):
        return data
    try:
        view = memoryview(data)
    except TypeError:
        cause = f"expected bytes or a pathlib.Path, not {type(data).__name__}"
        raise InputError("bad_argument", cause) from None
    return view.cast("B") if view.c_contiguous and view.nbytes else view.tobytes()


def _lone_or_all(
    name: str, items: Iterator[Document | Outcome]
) -> Document | Iterator[Document | Outcome]:
    first = next(items, None)
    if first is None:
        return items
    if first.source == name:
        if isinstance(first, Document):
            return first
        if first.status != "empty":
            code, _, cause = first.problems[0].partition(": ")
            raise InputError(code, cause, name)
        return Document(b"", name, "text")
    return chain([first], items)


def _read_path(path: str) -> Iterator[Document | Outcome]:
    if not os.path.isdir(path):
        yield from _read_named(path, named=True)
        return
    for entry in sources.walk([path]):
        try:
            yield from [entry.outcome] if entry.outcome else _read_named(entry.path, named=False)
        except InputError as error:
            yield Outcome(entry.path, "failed", [error.problem])


def _read_named(path: str, named: bool) -> Iterator[Document | Outcome]:
    try:
        with open(path, "rb") as file:
            yield from sources.read_input(file, path, named=named)
    except (OSError, ValueError) as error:
        raise _unreadable(error, path) from error


def _read_file(file: Any, name: str) -> Iterator[Document | Outcome]:
    try:
        if isinstance(file.read(0), str):
            raise InputError("bad_argument", 'the file must be opened in binary mode, "rb"', name)
        yield from sources.read_input(file, name, named=True)
    except OSError as error:
        raise _unreadable(error, name) from error


def _unreadable(error: Exception, name: str) -> InputError:
    cause = getattr(error, "strerror", None) or str(error)
    if name.lstrip().startswith("<") and name not in (UNNAMED, "<file>", "<stdin>"):
        return InputError("bad_argument", "a str is a path here; give markup to parse_html")
    return InputError("unreadable", cause, name)
