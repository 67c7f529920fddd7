"""Tells which input files an output knows already, though touched, copied, moved or linked to."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from msgspec import Struct

from doc2struct.batch.hashing import prefix_digests
from doc2struct.batch.ledger import Entry
from doc2struct.batch.listing import InputFile, as_text, is_gone
from doc2struct.batch.output import Output
from doc2struct.documents import Outcome
from doc2struct.sources import unreadable


class Match(Struct, gc=False):
    file: InputFile
    path: str  # that the output knows it by, or will
    same_as: Entry | None = None  # an entry that was made from this very content
    moved_from: str | None = None

    @property
    def is_news(self) -> bool:
        """Whether the output lacks its present path or stamp."""
        return bool(self.moved_from or not self.same_as or self.same_as.stamp != self.file.stamp)


class Matcher:
    def __init__(self, output: Output, check_stop: Callable[[], None]) -> None:
        self._output = output
        self._check_stop = check_stop
        self._links = {
            entries[-1].target: path
            for path, entries in output.inputs.items()
            if entries[-1].target
        }
        self.failures: list[Outcome] = []

    def match(self, files: Iterable[InputFile], listed: set[str]) -> Iterator[Match]:
        """`listed` has the paths of all the run's files, those of other parts too."""
        unknown, seen = [], set()
        for file in files:
            self._check_stop()
            path = self._known_path(file)
            if path in seen:
                continue
            seen.add(path)
            if path not in self._output.inputs:
                unknown.append(Match(file, path))
                continue
            try:
                yield Match(file, path, self._same_content(file, self._output.inputs[path]))
            except OSError as error:  # it may be unchanged, so its rows stay
                self.failures.append(unreadable(path, error))
        if unknown and self._output.inputs:
            self._find_moves(unknown, listed | seen)
        yield from unknown

    def template(self, match: Match) -> Entry:
        """The entry of an input, with nothing read yet."""
        file, known = match.file, match.same_as
        entry = Entry(match.path, file.size, file.stamp, spans=(), units=None)
        entry.moved_from = match.moved_from
        if match.path == file.path:
            entry.target = file.target
        elif known:
            entry.target = known.target
        name = known.name if known else self._free_name(match.path)
        entry.alias = None if name == match.path else name
        if known and known.version[1] != file.stamp:
            entry.first_stamp = known.version[1]
        return entry

    def _free_name(self, path: str) -> str:
        """The path, unless the rows of an input that has moved away bear it."""
        homes = self._output.homes
        if path not in homes:
            return path
        names = (f"{path}~{number}" for number in count(2))
        return next(name for name in names if homes.get(name, path) == path)

    def _known_path(self, file: InputFile) -> str:
        path, inputs = file.path, self._output.inputs
        if path in inputs or not inputs:
            return path
        real = file.target or path
        if real in inputs:
            return real
        link = self._links.get(real)
        return link if link and as_text(os.path.realpath(link)) == real else path

    def _same_content(self, file: InputFile, entries: list[Entry]) -> Entry | None:
        latest = entries[-1].version
        candidates = [entry for entry in entries if entry.version == latest]
        if entries[-1].size != file.size:
            return None
        for entry in reversed(candidates):
            if entry.stamp == file.stamp:
                return entry
        return entries[-1] if _agrees(candidates, self._digests(file, candidates)) else None

    def _digests(self, file: InputFile, entries: Iterable[Entry]) -> dict[int, str]:
        lengths = {entry.hashed for entry in entries if entry.digest}
        if not lengths:
            return {}
        with file.open() as opened:
            return prefix_digests(opened, lengths, self._check_stop)

    def _find_moves(self, unknown: list[Match], listed: set[str]) -> None:
        """An input has moved if its name and content are those of one whose path has gone."""
        arrivals = defaultdict(list)
        for match in unknown:
            if not match.file.skip:
                arrivals[os.path.basename(match.path), match.file.size].append(match)
        departures = defaultdict(list)
        for path, entries in self._output.inputs.items():
            look = os.path.basename(path), entries[-1].size
            if look in arrivals and path not in listed and _longest(entries).digest:
                self._check_stop()
                if is_gone(path):
                    departures[look].append(path)
        for look, paths in departures.items():
            self._pair(arrivals[look], paths)

    def _pair(self, matches: list[Match], gone: list[str]) -> None:
        inputs = self._output.inputs
        samples = {entry.hashed: entry for path in gone for entry in inputs[path] if entry.digest}
        waiting = []
        for match in matches:
            try:
                waiting.append((match, self._digests(match.file, samples.values())))
            except OSError:  # its worker will say so
                continue
        # Among identical files, pair first those whose folders have the same names.
        for depth in range(max(path.count("/") for path in gone), 0, -1):
            by_look = defaultdict(list)
            for path in gone:
                by_look[_longest(inputs[path]).digest, _last(path, depth)].append(path)
            for match, digests in waiting:
                for digest in digests.values():
                    paths = by_look.get((digest, _last(match.path, depth)))
                    if paths and not match.same_as and _agrees(inputs[paths[-1]], digests):
                        match.moved_from = paths.pop()
                        match.same_as = inputs[match.moved_from][-1]
            gone = [path for paths in by_look.values() for path in paths]
            waiting = [pair for pair in waiting if not pair[0].same_as]
            if not gone or not waiting:
                return


def _last(path: str, depth: int) -> tuple[str, ...]:
    return tuple(path.split("/")[-depth:])


def _longest(entries: list[Entry]) -> Entry:
    return max(entries, key=lambda entry: entry.hashed if entry.digest else -1)


def _agrees(entries: list[Entry], digests: dict[int, str]) -> bool:
    return all(digests[entry.hashed] == entry.digest for entry in entries if entry.digest)
