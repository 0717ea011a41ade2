"""The development sets as a guard against regressions. Only the held-out sets measure accuracy."""

import json
from pathlib import Path

import pytest

from simstud.labelling import UNCLEAR, label_text
from simstud.problems.load import load_problems

DATA = Path(__file__).parents[2] / "benchmarks" / "labeller" / "data"


@pytest.mark.parametrize(
    ("name", "least_right"), [("dev-paper", 0.9), ("dev-chat", 0.9), ("dev-new", 0.85), ("dev-more", 0.8)]
)
def test_accuracy_on_a_development_set(name, least_right):
    own_problems = DATA / f"{name}-problems.json"
    problems = {p.id: p for p in load_problems(own_problems if own_problems.exists() else None)}
    rows = [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]
    labelled = [(row, label_text(problems[row["problem"]], row["text"])) for row in rows]

    assert [row["id"] for row, label in labelled if label.answer_correct != row["answer_correct"]] == []
    assert [row["id"] for row, label in labelled if label.correct != bool(row["strategy"])] == []
    sound = [(row["strategy"], label.strategy.partition(":")[0]) for row, label in labelled if label.correct]
    right = sum(truth == given for truth, given in sound)
    assert right >= least_right * len(sound)
    assert right >= 0.95 * sum(given != UNCLEAR for _, given in sound)
