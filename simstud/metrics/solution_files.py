"""Tally a solutions file, labelling by rules the rows that have no `strategy` field."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from simstud.errors import InputError, unknown
from simstud.files.rows import Row
from simstud.files.solutions import read_solutions
from simstud.labelling.verdicts import OTHER, UNCLEAR, Source
from simstud.labels.rules import label_texts
from simstud.metrics.notes import on_labeller
from simstud.metrics.tallies import Series, Tally
from simstud.problems.schema import Problem
from simstud.runs.records import Status, TechniqueInfo
from simstud.technique.presets import PAPER

UNNAMED = "unknown"
_FAILURES = tuple(status for status in get_args(Status) if status != "ok")


def tally_file(path: Path, problems: Mapping[str, Problem]) -> tuple[list[Series], list[str]]:
    """The file's rows of the table, and notes on it."""
    rows = read_solutions(path, list(problems.values()))
    series: dict[tuple[str, str], Series] = {}
    tallies: dict[tuple[str, str, str, int | str], Tally] = {}
    unlabelled = []
    for row in rows:
        fields, problem = row.fields, problems[str(row.fields["problem"])]
        model, technique = (_word(fields, name) or UNNAMED for name in ("model", "technique"))
        if (model, technique) not in series:
            series[model, technique] = Series(model, technique, _info(technique), str(path))
        key = (model, technique, problem.id, _repeat(fields))
        if key not in tallies:
            tallies[key] = Tally(key[-1])
            series[model, technique].tallies.setdefault(problem.id, []).append(tallies[key])

        if fields.get("status") in _FAILURES:
            tallies[key].add_failure(fields["status"])
        elif "strategy" in fields:
            source = fields["source"] if fields.get("source") in get_args(Source) else "imported"
            tallies[key].add_solution(_strategy(row, problem), source, _truth(fields, "weak") is True)
        else:
            unlabelled.append((tallies[key], problem, fields["text"]))

    labels = label_texts((problem, text) for _, problem, text in unlabelled)
    for (tally, _, _), label in zip(unlabelled, labels, strict=True):
        tally.add_solution(label.strategy, label.source, label.weak)
    notes = [*_notes([row for row in rows if "strategy" in row.fields]), *on_labeller(labels, path)]
    return list(series.values()), notes


def _word(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name)
    return "" if value is None else str(value).strip()


def _truth(fields: Mapping[str, Any], name: str) -> bool | None:
    return {"true": True, "1": True, "false": False, "0": False}.get(_word(fields, name).lower())


def _repeat(fields: Mapping[str, Any]) -> int | str:
    word = _word(fields, "repeat") or "0"
    whole = re.fullmatch(r"([0-9]{1,9})(?:\.0*)?", word)
    return int(whole[1]) if whole else word


def _info(technique: str) -> TechniqueInfo:
    """A file holds only a technique's name, so a built-in name is taken at its word."""
    return TechniqueInfo(
        name=technique,
        base=technique,
        settings={},
        grounded=technique == "grounded",
        student_examples=technique in ("icl-same", "icl-different"),
        paper=technique in PAPER or bool(re.fullmatch(r"temperature-[0-9.]+", technique)),
    )


def _strategy(row: Row, problem: Problem) -> str | None:
    if row.fields["strategy"] is None:
        return None
    name = _word(row.fields, "strategy")
    choices = [*(strategy.id for strategy in problem.strategies), UNCLEAR]
    if name in choices or (name.startswith(OTHER) and name != OTHER):
        return name
    error = unknown(f"strategy for problem {problem.id}:", name, [*choices, f"{OTHER}KEY"])
    raise InputError(f"{row.where}: {error} An incorrect solution has null (in CSV, an empty cell).")


def _notes(labelled: list[Row]) -> list[str]:
    notes = []
    blank = [r for r in labelled if r.from_sheet and not (r.fields["strategy"] or _word(r.fields, "correct"))]
    if blank:
        notes.append(
            f"Empty strategy cells count as incorrect solutions: {len(blank)} (first: {blank[0].where}). "
            "Write `unclear` for a correct solution with no label."
        )
    clashes = [r for r in labelled if _truth(r.fields, "correct") is (r.fields["strategy"] is None)]
    if clashes:
        notes.append(
            f"Rows whose `correct` contradicts their `strategy`: {len(clashes)} (first: {clashes[0].where}). "
            "The strategy decides, and null is incorrect."
        )
    return notes
