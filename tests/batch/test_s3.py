"""S3 against a real moto server, behind a proxy that shortens listings and injects errors."""

import http.client
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from batch.harness import (
    assert_every_reader_reads,
    command,
    finish,
    names,
    page,
    pages,
    parse,
    start,
    tar,
    titles,
    wait_for,
)

boto3 = pytest.importorskip("boto3")
pytest.importorskip("moto.server")
pytestmark = pytest.mark.s3

HOST = "127.0.0.1"
PAGE_SIZE = 3
SLOW_BYTES, SLOW_SECONDS = 1 << 20, 0.25


class Proxy(BaseHTTPRequestHandler):
    """`server.fault(method, path)` may ask for "error", "lost answer", "cut" or "slow"."""

    protocol_version = "HTTP/1.1"

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.command, self.path))
        fault = self.server.fault(self.command, self.path)
        if fault == "error":
            return self.answer(500, [], b"<Error><Code>InternalError</Code></Error>")
        path = self.path + (f"&max-keys={PAGE_SIZE}" if "list-type=2" in self.path else "")
        headers = {name: value for name, value in self.headers.items() if name != "Expect"}
        # S3 checks a condition and writes in one step, which moto's threads do not.
        with self.server.lock:
            moto = http.client.HTTPConnection(HOST, self.server.moto_port)
            moto.request(self.command, path, body, headers)
            response = moto.getresponse()
            content = response.read()
            moto.close()
        if fault == "lost answer":
            self.close_connection = True
            return None
        return self.answer(response.status, response.getheaders(), content, fault)

    do_GET = do_PUT = do_HEAD = relay

    def answer(self, status, headers, content, fault=None):
        self.send_response_only(status)
        for name, value in ({"Content-Length": len(content)} | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()
        if fault == "cut":
            content, self.close_connection = content[: len(content) // 2], True
        for offset in range(0, len(content), SLOW_BYTES):
            time.sleep(SLOW_SECONDS if fault == "slow" else 0)
            self.wfile.write(content[offset : offset + SLOW_BYTES])


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@pytest.fixture(scope="module")
def moto_port():
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    arguments = [sys.executable, "-m", "moto.server", "-H", HOST, "-p", str(port)]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as moto:
        try:
            wait_for(lambda: is_listening(port))
            yield port
        finally:
            moto.kill()


class Bucket:
    def __init__(self, proxy, folder):
        self.proxy, self._folder = proxy, folder
        self._name = folder.name.lower().replace("_", "-")
        self._client = boto3.client("s3", endpoint_url=f"http://{HOST}:{proxy.moto_port}")
        self._client.create_bucket(Bucket=self._name)
        self.corpus, self.out = f"s3://{self._name}/data", f"s3://{self._name}/data/shards"

    def put(self, files):
        for name, data in files.items():
            self._client.put_object(Bucket=self._name, Key=f"data/{name}", Body=data)

    def download(self):
        local = self._folder / "downloaded"
        local.mkdir(exist_ok=True)
        listed = self._client.list_objects_v2(Bucket=self._name, Prefix="data/shards/")
        for key in (found["Key"] for found in listed.get("Contents", ())):
            content = self._client.get_object(Bucket=self._name, Key=key)["Body"].read()
            (local / key.rpartition("/")[2]).write_bytes(content)
        return local

    def fail(self, fault, method, path_part, calls):
        """Inject a fault into the matching requests whose numbers are in `calls`."""
        numbers = iter(range(10**6))
        self.proxy.fault = lambda *request: (
            request[0] == method and path_part in request[1] and next(numbers) in calls and fault
        )


@pytest.fixture
def bucket(moto_port, monkeypatch, tmp_path):
    with ThreadingHTTPServer((HOST, 0), Proxy) as proxy:
        proxy.moto_port, proxy.requests, proxy.lock = moto_port, [], threading.Lock()
        proxy.fault = lambda method, path: None
        proxy.handle_error = lambda *_: None  # clients get killed
        for name, value in {
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ACCESS_KEY_ID": "dummy",
            "AWS_SECRET_ACCESS_KEY": "dummy",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_CONFIG_FILE": str(tmp_path / "none"),
            "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
            "AWS_ENDPOINT_URL_S3": f"http://{HOST}:{proxy.server_port}",
            "AWS_MAX_ATTEMPTS": "2",
            "NO_PROXY": HOST,
        }.items():
            monkeypatch.setenv(name, value)
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        yield Bucket(proxy, tmp_path)
        proxy.shutdown()


def test_paged_listings_reruns_and_replacement(bucket):
    bucket.put(pages(8) | {"sub/box.tar.gz": tar(pages(30, "in"), "w:gz"), "sub/": b""})
    parse(bucket.corpus, bucket.out, "--shard-size", "8KB")
    assert len(list(bucket.download().iterdir())) > PAGE_SIZE
    assert any("continuation-token" in path for _, path in bucket.proxy.requests)

    bucket.put({"page001.htm": page("changed")})
    bucket.proxy.requests.clear()
    assert "1 document: 1 ok" in parse(bucket.corpus + "/", bucket.out).stderr
    assert not any("box.tar" in path for _, path in bucket.proxy.requests)
    assert titles(bucket.download()) == names(
        pages(8).keys() - {"page001.htm"}, pages(30, "in"), ["changed"]
    )
    assert "38 ok" in command("status", bucket.out).stdout


def test_a_failed_upload_stops_the_run_and_a_lost_answer_doubles_nothing(bucket, tmp_path):
    bucket.put({"box.tar": tar(pages(60))})
    bucket.fail("error", "PUT", "shard-", range(1, 100))
    parse(bucket.corpus, bucket.out, "--shard-size", "20KB", status=75)
    assert_every_reader_reads(bucket.download(), tmp_path)
    left = 60 - len(titles(bucket.download()))
    bucket.fail("lost answer", "PUT", "shard-", [0])
    assert f"{left} ok" in parse(bucket.corpus, bucket.out, "--shard-size", "20KB").stderr
    assert titles(bucket.download()) == names(pages(60))


def test_a_broken_download_is_resumed_and_a_failed_one_is_taken_by_the_next_run(bucket):
    bucket.put(pages(2) | {"box.tar": tar(pages(5, "in"))})
    bucket.fail("error", "GET", "box.tar", range(100))
    assert "unreadable" in parse(bucket.corpus, bucket.out, status=1).stderr
    bucket.fail("cut", "GET", "box.tar", [0])
    parse(bucket.corpus, bucket.out)
    assert titles(bucket.download()) == names(pages(2), pages(5, "in"))
    assert "7 ok, 0 partial, 0 empty, 0 skipped, 0 failed" in command("status", bucket.out).stdout


def test_overlapping_runs_that_replace_an_archive(bucket):
    bucket.put(pages(1) | {"box.tar": tar(pages(20, "old"))})
    arguments = "parse", bucket.corpus, "--out", bucket.out, "--shard-size", "20KB", "--workers", 1
    command(*arguments)
    bucket.put({"box.tar": tar(pages(60, "new"))})
    for process in [start(*arguments, faults={"pause": 0.01}) for _ in range(2)]:
        finish(process)
    assert titles(bucket.download()) == names(pages(1), pages(60, "new"))


def test_a_slow_download_is_not_taken_for_a_hang(bucket):
    bucket.put({"long.htm": page("long") + b" " * (12 * SLOW_BYTES)})
    bucket.fail("slow", "GET", "long.htm", range(9))
    parse(bucket.corpus, bucket.out, "--timeout", 2)
    assert titles(bucket.download()) == ["long"]
