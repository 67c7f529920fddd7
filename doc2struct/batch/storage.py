"""Where shards are kept: what a place must offer, and a local folder that offers it."""

import errno
import fcntl
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, Protocol

from doc2struct.errors import OutputError

S3_SCHEME = "s3://"
_SPARE_SUFFIX = ".doc2struct-tmp"
_NO_HARD_LINKS = (errno.EPERM, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS)

Change = Callable[[BinaryIO, BinaryIO], bool]


class Storage(Protocol):
    """A flat set of files, each of which appears or changes whole. Failures are OSErrors."""

    location: str

    def prepare(self) -> None:
        """Get ready to be written to."""

    def names(self) -> list[str]: ...

    def tail(self, name: str, size: int) -> bytes | None:
        """Up to `size` last bytes of a file, or None if there is no such file."""

    def draft(self) -> BinaryIO:
        """A file that no reader sees, and that goes when it is closed or the process dies."""

    def create(self, name: str, draft: BinaryIO) -> bool:
        """Publish a draft, unless the name is taken."""

    def update(self, name: str, change: Change) -> None:
        """Replace a file if `change(old, new)` says so, with no other update in between."""


def storage_at(location: str) -> Storage:
    if location.startswith(S3_SCHEME):
        from doc2struct.batch.s3.bucket import Bucket

        return Bucket(location)
    if "://" in location:
        raise OutputError(f"{location}: an output is a folder or an s3:// prefix")
    return Folder(location)


class Folder:
    def __init__(self, path: str) -> None:
        self.location = os.path.realpath(path)
        self._spare_prefix = f".{os.path.basename(self.location)[:100]}."

    def prepare(self) -> None:
        missing = not os.path.isdir(self.location)
        os.makedirs(self.location, exist_ok=True)
        if not os.access(self.location, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        # Neither step is needed, and the parent may be closed to us.
        with self._locked(), suppress(OSError):
            if missing:
                _sync_folder(os.path.dirname(self.location))
            for found in os.scandir(self._spare_folder()):
                if self._is_spare(found.name):
                    os.unlink(found.path)

    def names(self) -> list[str]:
        try:
            return os.listdir(self.location)
        except FileNotFoundError:
            return []

    def tail(self, name: str, size: int) -> bytes | None:
        try:
            with open(os.path.join(self.location, name), "rb") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - size))
                return file.read()
        except FileNotFoundError:
            return None

    def draft(self) -> BinaryIO:
        try:
            return open(os.open(self.location, os.O_TMPFILE | os.O_RDWR, 0o666), "w+b")
        except (AttributeError, OSError):  # only Linux has unnamed files, and not on NFS
            return tempfile.TemporaryFile()

    def create(self, name: str, draft: BinaryIO) -> bool:
        path = os.path.join(self.location, name)
        try:
            if not _link_unnamed(draft, path):
                with self._locked(), self._named(draft) as spare:
                    _link_or_rename(spare, path)
        except FileExistsError:
            return False
        _sync_folder(self.location)
        return True

    def update(self, name: str, change: Change) -> None:
        path = os.path.join(self.location, name)
        with self._locked(), _locked_file(path) as old, self.draft() as new:
            if change(old, new):
                with self._named(new) as spare:
                    os.replace(spare, path)
                _sync_folder(self.location)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with _opened_folder(self.location) as folder:
            with suppress(OSError):  # some network file systems lock no folders
                fcntl.flock(folder, fcntl.LOCK_EX)
            yield

    @contextmanager
    def _named(self, draft: BinaryIO) -> Iterator[str]:
        """A passing name for a draft. The caller holds the lock, or `prepare` may remove it."""
        name = self._spare_prefix + os.urandom(8).hex() + _SPARE_SUFFIX
        spare = os.path.join(self._spare_folder(), name)
        try:
            if not _link_unnamed(draft, spare):
                with open(spare, "xb") as copy:
                    draft.seek(0)
                    shutil.copyfileobj(draft, copy)
                    _sync(copy)
            yield spare
        finally:
            with suppress(FileNotFoundError):
                os.unlink(spare)

    def _is_spare(self, name: str) -> bool:
        folder = name.removesuffix(_SPARE_SUFFIX).rpartition(".")[0]
        return name.endswith(_SPARE_SUFFIX) and folder + "." == self._spare_prefix

    def _spare_folder(self) -> str:
        """Beside the output if a file can move in from there: any stray file in it trips Polars."""
        parent = os.path.dirname(self.location)
        nothing = os.urandom(16).hex()
        try:
            os.rename(os.path.join(parent, nothing), os.path.join(self.location, nothing))
        except OSError as error:
            # No such file exists, but Linux first says whether the two are on different mounts.
            if error.errno == errno.EXDEV:
                return self.location
        usable = os.access(parent, os.W_OK) and not os.path.ismount(self.location)
        return parent if usable else self.location


def _link_unnamed(draft: BinaryIO, path: str) -> bool:
    """Give an unnamed file its name, if the system can. A taken name is a FileExistsError."""
    _sync(draft)
    try:
        # Only with a folder's descriptor does Python ask the system to follow the link.
        with _opened_folder("/proc/self/fd") as descriptors:
            os.link(str(draft.fileno()), path, src_dir_fd=descriptors, follow_symlinks=True)
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.EXDEV, *_NO_HARD_LINKS):
            return False
        raise
    return True


def _link_or_rename(spare: str, path: str) -> None:
    try:
        os.link(spare, path)
    except OSError as error:
        if error.errno not in _NO_HARD_LINKS:
            raise
        if os.path.exists(path):
            raise FileExistsError(path) from None
        os.rename(spare, path)


@contextmanager
def _locked_file(path: str) -> Iterator[BinaryIO]:
    """On NFS only the lock of a file reaches other machines, which may replace it meanwhile."""
    while True:
        with open(path, "r+b") as file:
            with suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
            if os.path.samestat(os.fstat(file.fileno()), os.stat(path)):
                yield file
                return


@contextmanager
def _opened_folder(path: str) -> Iterator[int]:
    folder = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield folder
    finally:
        os.close(folder)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


def _sync_folder(path: str) -> None:
    with _opened_folder(path) as folder:
        try:
            os.fsync(folder)
        except OSError as error:
            if error.errno != errno.EINVAL:  # a file system that has no such step
                raise
