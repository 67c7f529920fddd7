"""The filter that keeps lines from the regex engine turns away none that would match."""

from random import Random

import pytest
import regex
from invariants import shortcuts_off

import doc2struct
from doc2struct import convert_instructions_to_standardized_text as to_rows

ATOMS = [*"aaabb1é,. ", r"\d", r"\w", r"\s", r"\|", r"\.", "[ab]", "[^a]", r"\p{L}", "σ", "ς", "i"]
EDGES = ["^", "$", r"\b", r"\B", r"\A", r"\Z", r"\m", r"\M", r"\G", "(*SKIP)", "(*PRUNE)"]
GROUPS = ["(", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?>", "(?i:", "(?|"]
REPEATS = ["", "", "", "", "?", "*", "+", "{2}", "{1,3}", "*?", "++", "*+", "{e<=1}"]
OPENINGS = ["^", "^", "^", "", "", "(?r)", "(?r)^", "(?i)^", "(?m)^", "(?V1)^", "(?x)^", "(?w)^"]
LETTERS = "aaaabbbA1é,.| Σİ"


def expression(random, depth=0):
    def term():
        roll = random.random()
        if roll < 0.15:
            return random.choice(EDGES if depth else [*EDGES, r"\K"])  # or regex loops for ever
        if roll < 0.4 and depth < 2:
            return f"{random.choice(GROUPS)}{expression(random, depth + 1)})"
        return random.choice(ATOMS) + random.choice(REPEATS)

    branches = range(random.choice([1, 1, 1, 2]))
    return "|".join("".join(term() for _ in range(random.randint(1, 3))) for _ in branches)


def pattern(random):
    while True:
        source = random.choice(OPENINGS) + expression(random)
        try:
            regex.compile(source)
        except regex.error:
            continue
        return source


@pytest.mark.parametrize("seed", range(10))
def test_filtered_lines_match_as_the_regex_engine_says(seed):
    random, matched = Random(seed), 0
    for _ in range(40):
        source = pattern(random)
        rules = doc2struct.load_rules(
            {
                "headers": [{"name": "h", "regex": source, "level": 0, "requires": []}],
                "columns": [{"name": "hit", "source": "text", "pattern": source, "value": "yes"}],
            }
        )
        lines = ["".join(random.choices(LETTERS, k=random.randint(1, 5))) for _ in range(150)]
        instructions = [{"text": line} for line in lines]
        rows = to_rows(instructions, rules)
        with shortcuts_off():
            assert to_rows(instructions, rules) == rows, source
        for row in rows:
            if row["type"] in ("title", "text"):
                assert bool(row["hit"]) == bool(regex.search(source, row["text"])), (source, row)
                matched += bool(row["hit"])
    assert matched


def test_a_run_in_heading_is_found_however_much_the_filter_has_learnt():
    headers = [
        {"name": "warning", "regex": "^warning$", "level": 0},
        {"name": "signs", "regex": "^warning signs", "level": 0},
    ]
    rules = doc2struct.load_rules({"headers": headers})
    pages = [f"<p><b>Warning</b>: Close valve {n} before the pump starts." for n in range(20)]
    assert {doc2struct.parse_html(page, rules)[0]["rule"] for page in pages} == {"warning"}
