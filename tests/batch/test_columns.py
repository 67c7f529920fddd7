"""The columns that a shard's rows take from their documents."""

import pyarrow.parquet as pq
from batch.harness import page, shards, submission, write

from doc2struct import parse_arrow, run_batch


def test_a_shard_has_the_types_and_values_of_parse_arrow(corpus, out):
    write(corpus, {"a.nc": submission(1, "8-K", "EX-99"), "b.htm": b"<p></p>", "c.htm": page("c")})
    run_batch(corpus, out, "SEC", workers=1)
    assert pq.read_table(out).equals(parse_arrow(corpus.resolve(), "SEC"))


def test_a_filing_of_many_parties_does_not_swell_a_row_group(corpus, out):
    filers = "".join(f"<FILER>\n<CIK>{cik}\n</FILER>\n" for cik in range(1, 3001))
    body = "".join(f"<p>It is sentence {number}.</p>" for number in range(800))
    document = f"<DOCUMENT>\n<TYPE>8-K\n<TEXT>\n<html>{body}</html>\n</TEXT>\n</DOCUMENT>\n"
    filing = f"<SUBMISSION>\n<ACCESSION-NUMBER>1\n{filers}{document * 2}</SUBMISSION>\n"
    run_batch(write(corpus, {"a.nc": filing.encode()}), out, workers=1)
    assert pq.read_metadata(*shards(out)).num_row_groups == 2
