"""Each signal, on a small invented document, from files and from shards."""

import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pymupdf
import pytest
from batch.harness import command, shards, write

from doc2struct import OutputError, RulesError, run_audit, run_batch

WORDS = "harbor lantern vessel quarter season market copper timber ledger outlook".split()
ITEMS = ("1", "2", "3", "5", "7", "8", "9")


def sentences(count, seed=0):
    chance = random.Random(seed)
    return [f"The {' '.join(chance.choices(WORDS, k=32))} was sold." for _ in range(count)]


def page(paragraphs, end="</body></html>"):
    return f"<html><body>{''.join(f'<p>{one}</p>' for one in paragraphs)}{end}".encode()


def spoilt(old, new):
    return page(one.replace(old, new) for one in sentences(12))


def annual_report(items, doc_type="10-K"):
    body = [f"<b>Item {item}. Matters</b></p><p>{sentences(1, item)[0]}" for item in items]
    content = page([*body, "<b>SIGNATURES</b>", "It is signed."])
    return b"<DOCUMENT>\n<TYPE>%b\n<TEXT>\n%b\n</TEXT>\n</DOCUMENT>\n" % (
        doc_type.encode(),
        content,
    )


def pdf(numbers):
    with pymupdf.open() as document:
        for number in numbers:
            sheet = document.new_page()
            sheet.insert_textbox((72, 100, 500, 300), sentences(1, number)[0])
            sheet.insert_textbox((72, 400, 500, 600), sentences(1, -number - 0.5)[0])
            sheet.insert_text((290, 810), str(number))
        return document.tobytes()


def table(cell):
    lines = "".join(f"<tr><td>{word}</td><td>{cell}</td></tr>" for word in WORDS)
    return page([*sentences(2), f"<table>{lines}</table>"])


SOUND = {
    "prose.htm": page(sentences(12)),
    "prose.txt": "\n\n".join(sentences(12)).encode(),
    "accents.htm": spoilt("harbor", "“Ångström’s” São Tomé × 2 ☐"),
    "rare-letters.htm": spoilt("harbor", "acquired Iraqi exhibits of jukeboxes"),
    "appendix.pdf": pdf([21, 22, 23, 1, 2, 3]),
    "table.htm": table("1,200"),
    "report.htm": annual_report(ITEMS),
    "amendment.htm": annual_report(["7"], "10-K/A"),
    "pages.pdf": pdf(range(1, 9)),
    "about-errors.htm": page([*sentences(12), "Access denied is a common message."]),
}
IN_ROWS = {
    "failed": b"\x1f\x8b\x08\0\0\0\0\0\0\3",
    "skipped": bytes(range(32)) * 20,
    "empty": page([]),
    "partial": page(sentences(3), "<!-- and so on</body></html>"),
    "error_page": page(["<h1>403 Forbidden</h1>"]),
    "unmapped_characters": spoilt("harbor", "har\ufffdor"),
    "wrong_encoding": spoilt("harbor", "harborâ€™s"),
    "leaked_markup": spoilt("harbor", "harbor&amp;nbsp;"),
    "garbled_text": spoilt(" ", ""),
    "no_structure": page([" ".join(sentences(30))]),
    "repeated_text": page(sentences(6) * 2),
    "broken_sentences": spoilt("The ", ""),
    "cut_short": page([*sentences(3), sentences(1, 1)[0].removesuffix(" sold.")]),
    "missing_pages": pdf([1, 2, 3, 4, 9, 10, 11, 12]),
    "missing_titles": annual_report(["1", "2", "3", "8", "9"]),
    "suspect_tables": table("1,200 3,400"),
}
IN_SOURCES = {
    "missing_text": page([*sentences(4), f"<div hidden><p>{'<p>'.join(sentences(9, 1))}</div>"]),
    "damaged_file": page([*sentences(4), "\0" * 500, *sentences(4, 1)]).replace(b"<p>\0", b"\0"),
    "cut_short": page(sentences(4), end=""),
}


def signals(report):
    return {
        suspect.source.rpartition("/")[2]: {finding.signal for finding in suspect.findings}
        for suspect in report.suspects
    }


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write(tmp_path_factory.mktemp("corpus"), SOUND | IN_ROWS)


@pytest.fixture(scope="module")
def output(corpus, tmp_path_factory):
    out = tmp_path_factory.mktemp("shards")
    run_batch(corpus, out, "SEC", workers=1, shard_size="12KB")
    return out


def test_each_fault_has_its_signal_and_sound_documents_have_none(corpus):
    report = run_audit(corpus, "SEC")
    assert signals(report) == {signal: {signal} for signal in IN_ROWS}
    assert (report.documents, report.flagged) == (len(SOUND | IN_ROWS), len(IN_ROWS))


def test_shards_give_the_same_report_by_their_own_presets(corpus, output):
    expected = run_audit(corpus, "SEC").to_dict()
    assert len(shards(output)) > 1
    assert run_audit(output).to_dict() == run_audit(shards(output)).to_dict() == expected


def test_files_are_also_compared_with_their_sources(tmp_path):
    found = signals(run_audit(write(tmp_path, IN_SOURCES)))
    assert found == {signal: {signal} for signal in IN_SOURCES}


def test_pages_that_are_misfiled_and_a_font_that_maps_to_other_letters(tmp_path):
    shifted = spoilt(" vessel", " wfqtxdm")
    found = signals(run_audit(write(tmp_path, {"a.pdf": pdf([14, 16, 15]), "b.htm": shifted})))
    assert found == {"a.pdf": {"missing_pages"}, "b.htm": {"garbled_text"}}


def test_findings_name_their_places(corpus):
    found = {one.findings[0].signal: one for one in run_audit(corpus, "SEC").suspects}
    assert found["missing_pages"].pages == [5]
    assert found["missing_pages"].findings[0].message == "its page numbers skip from 4 to 9"
    assert found["missing_titles"].findings[0].message == "SEC:10-K expects item5, item7"
    assert found["cut_short"].findings[0].rows == [3]


def edited(tmp_path, content, **columns):
    """The findings on a shard in which some columns are made from their old values."""
    out = tmp_path / "out"
    run_batch(write(tmp_path / "in", {"document": content}), out, "SEC", workers=1)
    (shard,) = shards(out)
    rows = pq.read_table(shard).replace_schema_metadata(pq.read_metadata(shard).metadata)
    for name, change in columns.items():
        values = pa.array(change(rows[name].to_pylist()), rows[name].type)
        rows = rows.set_column(rows.column_names.index(name), name, values)
    pq.write_table(rows, shard)
    return {finding.signal: finding for finding in run_audit(out).suspects[0].findings}


def test_pages_of_low_confidence_come_worst_first(tmp_path):
    by_page = [0.97] * 3 + [0.7] * 3 + [0.95] * 3 + [0.4] * 3
    found = edited(tmp_path, pdf([1, 2, 3, 4]), confidence=lambda _: by_page)
    assert found["low_confidence"].pages == [4, 2]


def test_reading_that_goes_back_up_a_column(tmp_path):
    found = edited(tmp_path, pdf([1, 2]), bbox=lambda boxes: [boxes[n] for n in (0, 1, 2, 4, 3, 5)])
    assert found["order_jumps"].pages == [2]


@pytest.mark.parametrize(("new", "signal"), [("item1", "repeated"), ("item4", "misordered")])
def test_numbered_titles_stand_once_and_in_order(tmp_path, new, signal):
    def change(titles):
        return [new if title == "item2" else title for title in titles]

    found = edited(tmp_path, annual_report(ITEMS), standardized_title=change)
    assert list(found) == [f"{signal}_titles"]


def test_a_rule_file_says_what_to_expect(tmp_path):
    header = {"name": "step", "regex": r"^step (\d)", "level": 0, "values": {"step": r"\1"}}
    rules = {"headers": [header], "audit": {"expected_titles": {"step": ["1", "2"]}}}
    write(tmp_path / "in", {"guide.htm": page(["<b>Step 1</b>", *sentences(2)])})
    (suspect,) = run_audit(tmp_path / "in", rules).suspects
    assert suspect.findings[0].message == "custom expects 2"
    # The key shapes no row, so it may change while an output carries on.
    run_batch(tmp_path / "in", tmp_path / "out", {"headers": [header]}, workers=1)
    assert run_batch(tmp_path / "in", tmp_path / "out", rules).already_done == 1
    assert run_audit(tmp_path / "out", rules).suspects == [suspect]
    with pytest.raises(RulesError, match=r"audit\.expected_titles\.step"):
        run_audit(tmp_path, {"audit": rules["audit"]})


def test_markdown_shards_get_the_checks_on_text(corpus, tmp_path):
    run_batch(corpus, tmp_path, layout="markdown", workers=1)
    found = signals(run_audit(tmp_path))
    assert found["wrong_encoding"] == {"wrong_encoding"}
    assert found["error_page"] == {"error_page"}
    assert found.keys().isdisjoint(SOUND)


def test_a_pattern_that_backtracks_is_stopped_and_named(tmp_path):
    write(tmp_path, {"a.htm": page(["a" * 70 + "!"])})
    with pytest.raises(RulesError, match=r"a\|aa.*took over 2 s"):
        run_audit(tmp_path, {"audit": {"error_page_regex": r"^(a|aa|\w)+$"}})


def test_a_damaged_shard_is_named(tmp_path):
    write(tmp_path, {"shard-000000.parquet": b"PAR1 and no more"})
    with pytest.raises(OutputError, match=r"shard-000000\.parquet is damaged"):
        run_audit(tmp_path)


def test_the_command_ranks_limits_and_writes_json(output):
    whole = json.loads(command("audit", output, "--json", "--limit", 0).stdout)
    scores = [suspect["score"] for suspect in whole["suspects"]]
    assert scores == sorted(scores, reverse=True)
    assert whole["signals"] == dict.fromkeys(IN_ROWS, 1)
    lines = command("audit", output, "--limit", 2).stdout.splitlines()
    assert lines[0] == f"{len(IN_ROWS)} of {whole['documents']} documents worth a second look"
    assert lines[3] == f"1.00  {whole['suspects'][0]['source']}"
    assert lines[-1] == f"{len(IN_ROWS) - 2} more; --limit 0 lists all"


def test_the_command_selects_types_and_keeps_a_terminal_safe(output, tmp_path):
    assert command("audit", output, "--type", "10-K*").stdout.startswith("1 of 3 documents")
    write(tmp_path / "in", {"a\x1b[2J.htm": IN_ROWS["error_page"]})
    assert r"a\x1b[2J.htm" in command("audit", tmp_path / "in").stdout
    (tmp_path / "none").mkdir()
    assert "no document" in command("audit", tmp_path / "none", status=1).stderr
    assert "unreadable" in command("audit", tmp_path / "in", tmp_path / "gone", status=1).stdout
