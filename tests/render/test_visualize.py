"""Writing the viewer's page, which needs no browser."""

import base64
import json
import random
import re
import sys
import zipfile

import pymupdf
import pytest

import doc2struct

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="there is always a display")


def views_in(page):
    data = re.findall(r'<script type="application/json">(.*?)</script>', page.read_text("utf-8"))
    return [json.loads(view) for view in data[1:]]


@needs_linux
def test_with_no_display_the_command_prints_the_path(command, examples, tmp_path):
    done = command("visualize", examples / "pump-manual.html")
    assert done.stdout == f"{tmp_path / 'standardized_text_visualization.html'}\n"


@needs_linux
def test_the_browser_is_opened_unless_refused(command, examples, tmp_path):
    arguments = ("visualize", examples / "pump-manual.html", "--out", "new/page.html")
    page = tmp_path / "new" / "page.html"
    assert command(*arguments, BROWSER="echo opened %s").stdout == f"opened {page.as_uri()}\n"
    assert command(*arguments, "--no-open", BROWSER="echo opened %s").stdout == f"{page}\n"


def test_the_calls_write_their_default_files(examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = doc2struct.parse(examples / "current-report.txt")
    page = doc2struct.visualize_standardized_text(rows, open_browser=False)
    assert page == tmp_path / "standardized_text_visualization.html"
    assert [view["columns"]["doc_type"] for view in views_in(page)] == ["8-K", "EX-99.1"]

    instructions = doc2struct.convert_html_to_instructions("<p>One <b>two</b></p><p>Three</p>")
    for form in (instructions, list(instructions), instructions.to_arrow()):
        page = doc2struct.visualize_instructions(form, open_browser=False)
        assert page == tmp_path / "instructions_visualization.html"
        assert [len(block["runs"]) for block in views_in(page)[0]["items"]] == [2, 1]


def test_limits_on_documents_and_pages(command, examples, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for name in "abcd":
            archive.write(examples / "harbor-survey.pdf", f"{name}.pdf")
    limits = ("--max-documents", 3, "--max-pages", 3)
    done = command("visualize", "all.zip", "--out", "a.html", *limits)
    assert "first 3 documents" in done.stderr
    assert [len(view["original"]["pages"]) for view in views_in(tmp_path / "a.html")] == [2, 1, 0]


def test_text_pages_are_shown_exactly_and_photographs_compactly(command, tmp_path):
    with pymupdf.open() as pdf:
        pdf.new_page().insert_text((72, 72), "Tides", color=(1, 0, 0))
        noise = pymupdf.Pixmap(pymupdf.csRGB, 400, 400, random.Random(0).randbytes(480_000), False)
        pdf.new_page().insert_image((0, 0, 300, 300), pixmap=noise)
        pdf.save(tmp_path / "a.pdf")
        drawn = pdf[0].get_pixmap(dpi=96).samples
    command("visualize", "a.pdf", "--out", "a.html", "--ocr", "off")
    text, photograph = (
        page["url"] for page in views_in(tmp_path / "a.html")[0]["original"]["pages"]
    )
    shown = pymupdf.Pixmap(base64.b64decode(text.removeprefix("data:image/png;base64,")))
    assert shown.samples == drawn
    assert photograph.startswith("data:image/jpeg;")


def test_a_bad_input_is_named_and_writes_nothing(command, tmp_path):
    (tmp_path / "noise.bin").write_bytes(bytes(range(256)))
    for name in ("noise.bin", "missing.htm"):
        assert name in command("visualize", name, status=1).stderr
    assert not list(tmp_path.glob("*.html"))


def test_the_page_never_replaces_the_document(command, tmp_path):
    (tmp_path / "a.html").write_text("<p>Kept</p>")
    command("visualize", "a.html", "--out", "./a.html", status=2)
    assert (tmp_path / "a.html").read_text() == "<p>Kept</p>"


def test_figures_are_described_on_request(command, examples, tmp_path):
    for name, options in (("plain.html", ()), ("visual.html", ("--visual",))):
        command("visualize", examples / "harbor-survey.pdf", "--out", name, *options)
    assert "flowchart " not in json.dumps(views_in(tmp_path / "plain.html"))
    assert "flowchart " in json.dumps(views_in(tmp_path / "visual.html"))
