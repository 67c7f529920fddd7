"""Requests to S3, which fail as OSErrors. Their settings come from boto3's usual places."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from doc2struct.batch.storage import S3_SCHEME
from doc2struct.errors import UsageError

try:
    import boto3
    from botocore.config import Config
    from botocore.exceptions import BotoCoreError, ClientError
except ImportError:
    raise UsageError("s3:// needs the S3 extra: pip install 'doc2struct[s3]'") from None

ATTEMPTS = 5
PAUSE_SECONDS = 0.2
READ_BUFFER = 1 << 20

_ERRNOS = {
    "NoSuchKey": errno.ENOENT,
    "404": errno.ENOENT,
    "AccessDenied": errno.EACCES,
    "403": errno.EACCES,
    # How a conditional request says that another writer came first, or is at it now.
    "PreconditionFailed": errno.EEXIST,
    "ConditionalRequestConflict": errno.EEXIST,
}


@cache
def _client() -> Any:
    config = Config(retries={"mode": "standard"}, connect_timeout=10, read_timeout=30)
    return boto3.session.Session().client("s3", config=config)


@contextmanager
def as_os_errors(url: str) -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code", "")
        raise OSError(_ERRNOS.get(code, errno.EIO), str(error), url) from None
    except BotoCoreError as error:
        raise OSError(errno.EIO, str(error), url) from None


def split(url: str) -> tuple[str, str]:
    bucket, _, key = url.removeprefix(S3_SCHEME).partition("/")
    return bucket, key


def request(operation: str, url: str, **arguments: Any) -> Any:
    bucket, key = split(url)
    with as_os_errors(url):
        return getattr(_client(), operation)(Bucket=bucket, Key=key, **arguments)


def listed(prefix: str, **arguments: Any) -> Iterator[tuple[str, int, str]]:
    bucket, key = split(prefix)
    with as_os_errors(prefix):
        paginator = _client().get_paginator("list_objects_v2")
        for page in paginator.paginate(Bucket=bucket, Prefix=key, **arguments):
            for found in page.get("Contents", ()):
                if found["Size"] or not found["Key"].endswith("/"):  # else it stands for a folder
                    yield f"{S3_SCHEME}{bucket}/{found['Key']}", found["Size"], found["ETag"]
