import gzip
import io
import json
import random
import tarfile
import tracemalloc
import zipfile
import zlib

import pytest
from sources.samples import (
    PACKERS,
    Trickle,
    document,
    items,
    long_page,
    page,
    read,
    submission,
    tar_of,
    zip_of,
)

from doc2struct.documents import Document
from doc2struct.sources import read_input

ONE, TWO = page("One"), page("Two")
PAGES = {f"{n}.htm": long_page(n, 3000) for n in range(4)}
READ_PAGES = {f"in!{name}": data for name, data in PAGES.items()}
packers = pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS)
codecs = pytest.mark.parametrize("pack", list(PACKERS.values())[1:], ids=list(PACKERS)[1:])
archives = pytest.mark.parametrize("archive_of", [tar_of, zip_of])


@packers
@archives
@pytest.mark.parametrize("opened", [bytes, io.BytesIO, Trickle])
def test_every_container_is_known_by_its_bytes(pack, archive_of, opened):
    members = {"a/one": ONE, "a/two": pack(TWO), "b.nc": submission(ONE, TWO), "c.gif": b"GIF89a"}
    members["d"] = archive_of({"inner": ONE})
    assert read(opened(pack(archive_of(members)))) == {
        "in!a/one": ONE,
        "in!a/two": TWO,
        "in!b.nc#1": ONE,
        "in!b.nc#2": TWO,
        "in!c.gif": "skipped image",
        "in!d!inner": ONE,
    }


@codecs
def test_a_lone_compressed_file_may_have_many_frames(pack):
    assert read(pack(ONE) + pack(b"") + pack(TWO) + bytes(8)) == {"in": ONE + TWO}
    assert read(pack(document(ONE))) == {"in": ONE}


@codecs
@pytest.mark.parametrize("content", [ONE, document(ONE)], ids=["bare", "wrapped"])
def test_a_cut_compressed_file_fails(pack, content):
    data = pack(content)
    for size in range(10, len(data)):
        assert read(data[:size]) == {"in": "failed truncated"}, size


@pytest.mark.parametrize("codec", ["gzip", "zstd"])
def test_checksums_are_checked(codec):
    def spoiled(content):
        data = bytearray(PACKERS[codec](content))
        data[-6 if codec == "gzip" else -2] ^= 1
        return data

    assert read(spoiled(ONE)) == {"in": "failed corrupt"}
    assert read(spoiled(tar_of(PAGES)))["in"] == "failed corrupt"
    assert read(tar_of({"a": spoiled(ONE), "b": TWO})) == {"in!a": "failed corrupt", "in!b": TWO}


def test_a_cut_tar_keeps_every_whole_member():
    data = tar_of(PAGES)
    ends = [data.index(content) + len(content) for content in PAGES.values()]
    for size in [*range(300, ends[-1] + 512, 61), *range(512, ends[-1] + 512, 512), *ends]:
        whole = list(READ_PAGES.items())[: sum(end <= size for end in ends)]
        assert read(data[:size]) == dict([*whole, ("in", "failed truncated")]), size
        assert items(data[:size])[-1].ordinal == len(whole), size


@codecs
def test_a_cut_compressed_tar_keeps_what_can_be_decoded(pack):
    pages = {f"{n}.htm": long_page(n, 100_000) for n in range(8)}
    data = pack(tar_of(pages))
    *kept, damage = items(Trickle(data[: len(data) * 7 // 10]))
    assert len(kept) >= 4  # of 5.6, less the block that is cut
    assert [item.data for item in kept] == list(pages.values())[: len(kept)]
    assert (damage.source, damage.status) == ("in", "failed")
    assert f"{len(kept)}.htm" in damage.problems[0]
    assert read(data[:-1])["in"] == "failed truncated"


def test_a_cut_inside_a_submission_keeps_its_whole_documents():
    data = tar_of({"a.nc": submission(ONE, long_page(1, 5000))})
    assert read(data[:3000]) == {"in!a.nc#1": ONE, "in": "failed truncated"}


@packers
@pytest.mark.parametrize("filler", [b"x", b"\0"])
def test_a_damaged_tar_header_is_never_taken_for_the_end(pack, filler):
    data = tar_of(PAGES)
    at = data.index(b"2.htm")
    *kept, damage = items(pack(data[:at] + filler * 512 + data[at + 512 :]))
    assert [item.source for item in kept] == ["in!0.htm", "in!1.htm"]
    assert damage.problems[0].startswith("corrupt: the archive breaks off after 1.htm, at byte")


def test_tars_joined_end_to_end():
    assert read(tar_of({"a": ONE}) + tar_of({"b": TWO})) == {"in!a": ONE, "in!b": TWO}


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("streamed", [False, True])
def test_a_cut_zip_keeps_every_whole_member(method, streamed):
    data = zip_of(PAGES, method, streamed)
    assert read(data) == READ_PAGES
    assert read(data[:-5]) == READ_PAGES | {"in": "failed truncated"}
    assert list(read(data[: data.index(b"2.htm") + 99])) == ["in!0.htm", "in!1.htm", "in"]


def test_a_damaged_zip_member_loses_no_other():
    data = zip_of({"a": ONE, "b": TWO}, zipfile.ZIP_STORED).replace(b"One", b"Own")
    assert read(data) == {"in!a": "failed corrupt", "in!b": TWO}


def test_a_deflated_member_must_have_its_checksum():
    right, wrong = (zlib.crc32(data).to_bytes(4, "little") for data in (ONE, TWO))
    data = zip_of({"a": ONE, "b": TWO}).replace(right, wrong)
    assert read(data) == {"in!a": "failed corrupt", "in!b": TWO}


def test_an_office_file_is_not_an_archive_of_documents():
    data = zip_of({"[Content_Types].xml": b"<Types/>", "word/notes.txt": b"One"})
    assert read(data) == {"in": "skipped unsupported"}


def test_an_empty_archive():
    assert read(zip_of({})) == {"in": "empty no_documents"}


@pytest.mark.parametrize("format", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_member_names_are_only_names(format, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["../up.htm", "./" + "é" * 200, "caf\udce9", "same", "same", "same;2"]
    sources = list(read(tar_of([(name, ONE) for name in names], format)))
    assert sources[:2] == ["in!../up.htm", "in!" + "é" * 200]
    assert sources[2:] == ["in!caf\\xe9", "in!same", "in!same;2", "in!same;2;2"]
    assert not list(tmp_path.iterdir())


def test_links_are_not_followed():
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, "a"
    assert read(link.tobuf() + tar_of({"a": ONE})) == {
        "in!link": "skipped special_file",
        "in!a": ONE,
    }


@archives
@pytest.mark.parametrize("suffix", ["", ".zst"])
def test_metadata_json_gives_columns_to_its_folder(archive_of, suffix):
    pack = PACKERS["zstd"]
    metadata = {
        "accession-number": "0009900001-24-000001",
        "type": "4",
        "period": {},
        "reporting-owner": [{"owner-data": {"cik": "0009900005", "conformed-name": "HOLDER"}}],
        "issuer": {"company-data": {"cik": "0009900001", "conformed-name": "TIDEWRACK"}},
        "documents": [
            {"type": "4", "sequence": "1"},
            {"type": "XML", "sequence": "2", "filename": "R1.htm"},
        ],
    }
    members = {"a/metadata.json": json.dumps(metadata).encode(), "a/1.txt": ONE, "a/R1.htm": TWO}
    members |= {"b/1.txt": ONE, "c/metadata.json": b"[1]", "c/1.txt": ONE}
    data = archive_of({name + suffix: pack(content) for name, content in members.items()})
    endings = ["skipped metadata", ONE, "skipped xbrl", ONE, "skipped metadata", ONE]
    assert list(read(data).values()) == endings
    listed, other, last = items(data, wanted=lambda ordinal: ordinal % 2)
    assert other.columns == last.columns == {}
    assert listed.columns == {
        "accession": "0009900001-24-000001",
        "form": "4",
        "company": "TIDEWRACK",
        "cik": 9900001,
        "ciks": [9900001, 9900005],
        "doc_type": "4",
        "sequence": 1,
    }


@archives
def test_a_downloaders_copy_is_skipped_only_beside_its_submission(archive_of):
    members = {
        "a/full-submission.txt": submission(ONE),
        "a/primary-document.html": ONE,
        "b/filing-details.html": ONE,
        "b/full-submission.txt": submission(ONE),
        "c/primary-document.html": ONE,
        "d/primary-document.html": TWO,
    }
    copy = "skipped second_copy"
    assert list(read(archive_of(members)).values()) == [ONE, copy, copy, ONE, ONE, TWO]


def test_an_unpacked_filings_viewer_files_are_skipped():
    viewer = b'<html><head><link href="include/report.css"></head><p>One</p></html>'
    members = {"a/R2.htm": viewer, "a/Show.js": b"var a;", "b/R2.htm": ONE, "b/AR2.htm": viewer}
    assert list(read(tar_of(members)).values()) == [
        "skipped xbrl",
        "skipped web_asset",
        ONE,
        viewer,
    ]


@archives
@pytest.mark.parametrize("opened", [io.BytesIO, Trickle])
def test_shares_add_up_to_the_whole(archive_of, opened):
    data = archive_of({f"{n}.nc": submission(long_page(n, 300_000), TWO) for n in range(5)})
    shares = [items(opened(data), wanted=lambda n, k=k: n % 2 == k) for k in range(2)]
    assert sorted(shares[0] + shares[1], key=lambda item: item.ordinal) == items(data)
    assert [item.ordinal for item in shares[1]] == [1, 1, 3, 3]


def test_damage_is_told_even_where_nothing_is_wanted():
    assert read(tar_of(PAGES)[:5000], wanted=lambda _: False) == {"in": "failed truncated"}


def test_a_large_plain_archive_is_read_in_place(tmp_path):
    """Past the size that is read whole, unwanted members are passed by seeking."""
    members = {"large": page("a" * 34_000_000), "small": ONE}
    for data in (tar_of(members), zip_of(members, zipfile.ZIP_STORED)):
        (tmp_path / "archive").write_bytes(data)
        with (tmp_path / "archive").open("rb") as file:
            tracemalloc.start()
            assert read(file, wanted=lambda ordinal: ordinal == 1) == {"in!small": ONE}
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        assert peak < 3_000_000


@pytest.mark.parametrize("start", [b"<html><p>", document(b"")[:-20], submission(b"")[:-34]])
def test_a_bomb_is_refused_in_bounded_memory(start):
    pack = PACKERS["zstd"]
    bomb = pack(start) + pack(b"word " * 1_000_000) * 20 + pack(b"\n</TEXT>\n</DOCUMENT>\n")
    tracemalloc.start()
    found = read(tar_of({"bomb": bomb, "next": ONE}), max_document_size=1_000_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert list(found.values()) == ["failed too_large", ONE]
    assert peak < 5_000_000


def test_large_noise_is_skipped_not_refused():
    data = tar_of({"a.xml": b'<?xml version="1.0"?><assets>' + b"<a/>" * 9999})
    assert read(data, max_document_size=1000) == {"in!a.xml": "skipped data_xml"}


@pytest.mark.parametrize("wrap", [gzip.compress, lambda data: zip_of({"a": data})])
def test_nesting_has_a_limit(wrap):
    data = ONE
    for _ in range(20):
        data = wrap(data)
    assert list(read(data).values()) == ["failed too_deep"]


@packers
def test_an_io_error_is_raised_not_taken_for_damage(pack):
    class Dropped(Trickle):
        def read(self, size):
            if not (piece := super().read(size)):
                raise ConnectionResetError
            return piece

    with pytest.raises(ConnectionResetError):
        items(Dropped(pack(tar_of(PAGES))[:5000]))


def test_spoiled_bytes_never_raise_and_always_leave_an_account():
    chance = random.Random(4)
    members = {"a.nc": submission(ONE, TWO), "é" * 120: gzip.compress(document(ONE))}
    samples = [tar_of(members, tarfile.PAX_FORMAT)[:4600], submission(ONE, TWO) * 2]
    samples += [zip_of(members, method) for method in (0, 8, 12, 14)]
    samples += [pack(tar_of(members)) for pack in PACKERS.values()]
    for _ in range(2000):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data))
            data[at : at + chance.choice([1, 1, 1, 9])] = chance.randbytes(1)
        found = items(data)
        assert len({item.source for item in found}) == len(found) > 0
        assert all(isinstance(item, Document) or item.problems for item in found)


def test_a_member_that_gzip_got_wrong_is_withheld():
    data = gzip.compress(tar_of(PAGES))
    astray = gzip.compress(tar_of(PAGES).replace(PAGES["2.htm"], PAGES["2.htm"][9:]))
    found = read(astray[:-8] + data[-8:])
    assert found == {"in!0.htm": PAGES["0.htm"], "in!1.htm": PAGES["1.htm"], "in": "failed corrupt"}


def test_a_lone_wrapper_that_never_ends_is_given_up():
    class Endless(Trickle):
        def read(self, size):
            return super().read(size) or b"word" * (size // 4 + 1)

    endless = Endless(document(ONE)[:-20])
    assert read(endless, max_document_size=1000) == {"in": "failed too_large"}


@pytest.mark.parametrize("format", [tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_plain_and_other_tar_headers_may_alternate(format):
    names = [
        "a.htm",
        "b.htm",
        "long/" * 25 + "c.htm",
        "d.htm",
        "é" * 40 + ".htm",
        "e" * 96 + ".htm",
    ]
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=format) as archive:
        for name in [*names, "f.htm"]:
            member, page = tarfile.TarInfo(name), f"<p>{name}</p>".encode()
            member.size, member.mtime = len(page), 1.5  # the fraction takes an extended header
            archive.addfile(member, io.BytesIO(page))
    data = content.getvalue()
    found = [(one.source, bytes(one.data).decode()) for one in read_input(data, "x")]
    assert found == [(f"x!{name}", f"<p>{name}</p>") for name in [*names, "f.htm"]]
    *_, last = read_input(data.replace(b"f.htm\0", b"g.htm\0"), "x")
    assert last.problems[0].startswith("corrupt")
