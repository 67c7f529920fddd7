"""Measure how time and memory grow on the awkward shapes of tests/limits/shapes.py.

Each shape is converted in a new process, at one size and at ten times that. A growth of 10 is
linear, and 100 quadratic. Exits 1 if time or memory grows over 30 times.
"""

import argparse
import json
import multiprocessing
import resource
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import doc2struct
from doc2struct.rules import RulesLike

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from limits.shapes import RULES, SHAPES, document

MOST_GROWTH = 30
# Less than this is lost in the noise.
LEAST_SECONDS, LEAST_MEGABYTES = 0.003, 3


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def cost(data: bytes, rules: RulesLike) -> tuple[float, float, str]:
    """CPU seconds, megabytes beyond the input's, and what was refused."""
    warnings.simplefilter("ignore", doc2struct.PartialResultWarning)
    doc2struct.parse_arrow(Path(__file__).parents[1] / "examples", rules)
    before, start = peak_megabytes(), time.process_time()
    try:
        problems = doc2struct.parse_arrow(data, rules).schema.metadata[b"problems"]
        refusal = "; ".join(json.loads(problems))
    except doc2struct.InputError as error:
        refusal = error.problem
    return time.process_time() - start, peak_megabytes() - before, refusal


def main() -> int:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--size", type=float, default=10, metavar="MB", help="the larger size")
    cli.add_argument("--only", default="", metavar="TEXT", help="shapes whose name holds TEXT")
    cli.add_argument("--rules", default=RULES)
    args = cli.parse_args()
    # A fork of this process would reuse the memory that making the input has left free.
    fresh = multiprocessing.get_context("forkserver")
    fresh.set_forkserver_preload(["doc2struct.api", "doc2struct.adapters.pdf"])

    def measure(name: str, megabytes: float) -> tuple[float, float, str]:
        with ProcessPoolExecutor(1, fresh) as process:
            return process.submit(cost, document(name, int(megabytes * 1e6)), args.rules).result()

    print(f"{'shape':46}{'seconds':>8}{'growth':>7}{'MB':>7}{'growth':>7}")
    worst = 0.0
    for name in (name for name in SHAPES if args.only in name):
        seconds, megabytes, _ = measure(name, args.size / 10)
        long, large, refusal = measure(name, args.size)
        slower, larger = long / max(seconds, LEAST_SECONDS), large / max(megabytes, LEAST_MEGABYTES)
        worst = max(worst, slower, larger)
        print(f"{name:46}{long:8.2f}{slower:7.0f}{large:7.0f}{larger:7.0f}  {refusal}", flush=True)
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
