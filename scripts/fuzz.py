"""Coverage-guided fuzzing of one target of tests/properties/targets.py. `make fuzz` runs this.

    python scripts/fuzz.py TARGET [libFuzzer's options]

The inputs worth keeping gather in build/fuzz/inputs/, so a later run goes on from there. A failing
input lands in tests/properties/findings/, where the tests replay it.
"""

import sys
import warnings
from pathlib import Path

import atheris

ROOT = Path(__file__).parents[1]
# Elsewhere only the native code guides the search, which is faster.
PYTHON_PARSERS = {"envelope": "doc2struct.sources", "pdf_objects": "doc2struct.adapters.pdf"}


def main(name: str, *options: str) -> None:
    if name in PYTHON_PARSERS:
        with atheris.instrument_imports(include=[PYTHON_PARSERS[name]]):
            __import__(PYTHON_PARSERS[name])
    sys.path.insert(0, str(ROOT / "tests"))
    from properties import seeds, targets

    from doc2struct import PartialResultWarning, workspace
    from doc2struct.rules.planning import Plans

    def attempt(data: bytes) -> None:
        # A pointer kept across a buffer's growth shows only while the buffers are new and small.
        plans = workspace.reused(Plans)
        workspace._workspace.objects.clear()
        workspace._workspace.objects[Plans] = plans
        targets.attempt(name, data)

    folder = ROOT / "build/fuzz/inputs" / name
    folder.mkdir(parents=True, exist_ok=True)
    inputs, tokens = getattr(seeds, name)()
    for number, data in enumerate(inputs):
        (folder / f"seed-{number}").write_bytes(data)
    escaped = (
        "".join(f"\\x{byte:02x}" for byte in t.encode()) for t in tokens + seeds.NUMBERS if t
    )
    dictionary = folder.with_suffix(".dict")
    dictionary.write_text("".join(f'"{token}"\n' for token in escaped))

    warnings.simplefilter("ignore", PartialResultWarning)
    findings = ROOT / "tests/properties/findings" / name
    limits = [
        "-max_len=4096",
        "-timeout=60",
        "-report_slow_units=60",
        "-rss_limit_mb=4096",
        "-print_final_stats=1",
    ]
    files = [f"-dict={dictionary}", f"-artifact_prefix={findings}-", str(folder)]
    atheris.Setup([sys.argv[0], *limits, *files, *options], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
