"""An output on S3."""

import errno
import shutil
import tempfile
import time
from typing import BinaryIO

from doc2struct.batch.s3.client import (
    ATTEMPTS,
    PAUSE_SECONDS,
    READ_BUFFER,
    as_os_errors,
    listed,
    request,
)
from doc2struct.batch.storage import Change


class Bucket:
    """A `storage.Storage` beneath a prefix. Every write is one conditional PUT."""

    def __init__(self, url: str) -> None:
        self.location = url.rstrip("/")

    def prepare(self) -> None:
        pass

    def names(self) -> list[str]:
        found = listed(self.location + "/", Delimiter="/")
        return [url.rpartition("/")[2] for url, _, _ in found]

    def tail(self, name: str, size: int) -> bytes | None:
        url = f"{self.location}/{name}"
        try:
            with as_os_errors(url):
                return bytes(request("get_object", url, Range=f"bytes=-{size}")["Body"].read())
        except FileNotFoundError:
            return None

    def draft(self) -> BinaryIO:
        return tempfile.TemporaryFile()

    def create(self, name: str, draft: BinaryIO) -> bool:
        return self._put(name, draft, IfNoneMatch="*")

    def update(self, name: str, change: Change) -> None:
        url = f"{self.location}/{name}"
        for _ in range(ATTEMPTS):
            with self.draft() as old, self.draft() as new:
                found = request("get_object", url)
                with as_os_errors(url):
                    shutil.copyfileobj(found["Body"], old, READ_BUFFER)
                if not change(old, new) or self._put(name, new, IfMatch=found["ETag"]):
                    return
        raise OSError(errno.EBUSY, "another run keeps changing it", url)

    def _put(self, name: str, draft: BinaryIO, **condition: str) -> bool:
        draft.seek(0)
        try:
            request("put_object", f"{self.location}/{name}", Body=draft, **condition)
        except FileExistsError:
            time.sleep(PAUSE_SECONDS)  # the other upload may be under way still
            return False
        return True
