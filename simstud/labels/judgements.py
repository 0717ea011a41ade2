"""A model judge's verdicts as they are saved, and the labels that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from simstud.labelling.verdicts import OTHER, Label
from simstud.labels.records import append_records, digest, overrule, read_records
from simstud.problems.schema import Problem

VERDICTS = "judge.jsonl"


@dataclass(frozen=True)
class Case:
    """A solution as a judge may know it, with the rules' label, which the judge is not shown."""

    problem: Problem
    text: str
    rules: Label
    key: str
    """Changes with the text and with anything in the codebook that a judge sees."""


@dataclass(frozen=True)
class Verdict:
    """`case` is a `Case.key`, and `prompts` a digest of the templates.

    For a new method, `like` is the case that it was found to share its method with.
    """

    case: str
    problem: str
    judge: str
    prompts: str
    strategy: str | None
    reason: str
    like: str | None = None


def blind(problem: Problem) -> dict[str, Any]:
    """All that a judge sees of a problem. Codebooks often list by share, so the order is scrambled too."""
    strategies = [
        {"id": s.id, "name": s.name, "description": s.description, "examples": list(s.examples)}
        for s in sorted(problem.strategies, key=lambda s: digest(problem.id, s.id))
    ]
    return {"text": problem.text, "answer": problem.answer, "unit": problem.unit, "strategies": strategies}


def make_cases(items: Iterable[tuple[Problem, str, Label]]) -> list[Case]:
    seen: dict[str, str] = {}
    cases = []
    for problem, text, rules in items:
        if problem.id not in seen:
            seen[problem.id] = digest(problem.id, blind(problem))
        cases.append(Case(problem, text, rules, digest(seen[problem.id], text)))
    return cases


def read_verdicts(folder: Path) -> list[Verdict]:
    """Oldest first."""
    names = [field.name for field in fields(Verdict)]
    return [Verdict(**{name: r[name] for name in names}) for r in read_records(folder / VERDICTS, names)]


def save_verdicts(folder: Path, verdicts: Iterable[Verdict]) -> None:
    append_records(folder / VERDICTS, map(asdict, verdicts))


def judge_labels(cases: Sequence[Case], verdicts: Iterable[Verdict]) -> dict[str, Label]:
    """The label that its latest verdict gives each case that has one, by `Case.key`."""
    by_key = {case.key: case for case in cases}
    labels = {}
    for key, verdict in {v.case: v for v in verdicts if v.case in by_key}.items():
        case, strategy = by_key[key], verdict.strategy
        # The rules may name their groups differently after an upgrade, so ask them afresh.
        if verdict.like in by_key and is_other(group := by_key[verdict.like].rules.strategy):
            strategy = group
        said = f"{verdict.judge}: {verdict.reason}"
        labels[key] = overrule(case.rules, case.problem, strategy, "judge", said, (said,))
    return labels


def is_other(strategy: str | None) -> bool:
    return strategy is not None and strategy.startswith(OTHER)
