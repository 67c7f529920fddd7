"""Lists the files under paths."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from doc2struct.documents import Outcome
from doc2struct.errors import InputError
from doc2struct.sources import noise
from doc2struct.sources.items import outcome_of, unreadable

Path = str | os.PathLike[str]

_VERSION_CONTROL = (".git", ".hg", ".svn")
_LISTED = InputError("already_listed", "another path leads to this too")
_LOOP = InputError("link_loop", "this link leads back to itself or to a folder above it")
_HISTORY = InputError("version_control", "this folder belongs to a version control system")


class Entry(NamedTuple):
    path: str
    size: int = 0
    mtime_ns: int = 0
    outcome: Outcome | None = None  # why it is not to be read
    is_link: bool = False


def walk(paths: Iterable[Path], exclude: Iterable[Path] = ()) -> Iterator[Entry]:
    """Each path's files, depth first and by name. Links are followed; no folder is listed twice."""
    return iter(_Walk([os.fspath(path) for path in paths], list(exclude)))


class _Walk:
    def __init__(self, roots: list[str], excluded: list[Path]) -> None:
        self._roots = dict.fromkeys(roots)
        self._excluded = excluded
        self._real_roots = {PurePath(os.path.realpath(one)) for one in roots if os.path.isdir(one)}
        self._folders: set[tuple[int, int]] = set()  # by device and inode
        self._named_files: set[str] = set()  # those already listed

    def __iter__(self) -> Iterator[Entry]:
        pending: list[Iterator[str]] = [iter(self._roots)]
        while pending:
            for path in pending[-1]:
                try:
                    status = os.lstat(path)
                    if is_link := stat.S_ISLNK(status.st_mode):
                        status = os.stat(path)
                    if stat.S_ISREG(status.st_mode):
                        if path not in self._named_files:
                            yield self._file(path, status, is_link)
                    elif not stat.S_ISDIR(status.st_mode):
                        yield _left_out(path, noise.SPECIAL_FILE)
                    elif self._is_excluded(status):
                        continue
                    elif refusal := self._refusal(path, status, is_root=len(pending) == 1):
                        yield _left_out(path, refusal)
                    else:
                        folder = os.path.join(path, "")
                        pending.append(map(folder.__add__, sorted(os.listdir(path))))
                        break
                except OSError as error:
                    if error.errno == errno.ELOOP:
                        yield _left_out(path, _LOOP)
                    else:
                        yield Entry(path, outcome=unreadable(path, error))
            else:
                pending.pop()

    def _file(self, path: str, status: os.stat_result, is_link: bool) -> Entry:
        original = noise.original_of(path)
        if path in self._roots:
            self._named_files.add(path)
            original = original if original in self._roots else None
        outcome = noise.second_copy(path) if original and os.path.isfile(original) else None
        return Entry(path, status.st_size, status.st_mtime_ns, outcome, is_link)

    def _is_excluded(self, folder: os.stat_result) -> bool:
        """Asked anew for each folder, since an output folder may appear during the walk."""
        present = (path for path in self._excluded if os.path.exists(path))
        return any(os.path.samestat(folder, os.stat(path)) for path in present)

    def _refusal(self, path: str, folder: os.stat_result, is_root: bool) -> InputError | None:
        """Any reason not to list a folder. Without one, it counts as listed."""
        if not is_root and os.path.basename(path) in _VERSION_CONTROL:
            return _HISTORY
        if not is_root and os.path.islink(path):
            target = PurePath(os.path.realpath(path))
            if any(root.is_relative_to(target) for root in self._real_roots):
                return _LOOP
            # Files keep their real names, whatever links to them come and go between runs.
            if not self._real_roots.isdisjoint(target.parents):
                return _LISTED
        identity = folder.st_dev, folder.st_ino
        if identity in self._folders:
            return _LISTED
        self._folders.add(identity)
        return None


def _left_out(path: str, reason: InputError) -> Entry:
    return Entry(path, outcome=outcome_of(reason, path, {}))
