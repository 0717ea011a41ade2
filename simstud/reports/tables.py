"""The tables that a report adds to those of `simstud score`, and all of them as LaTeX."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from simstud.labels.store import Labels
from simstud.metrics import layout
from simstud.metrics.grids import Entry, Figure, Grid, latex
from simstud.metrics.references import share_caveat
from simstud.metrics.results import Row
from simstud.problems.schema import Problem
from simstud.reports import shares
from simstud.reports.study import Study, by, link
from simstud.runs.records import Usage

_SOURCES = {"rules": "Rules", "judge": "Judge", "human": "People", "imported": "Imported"}


@dataclass(frozen=True)
class Link(Figure):
    """On the page, it leads to the traces that it counts."""

    href: str = ""


def outcomes(study: Study) -> list[Grid]:
    header = ["Technique", "Accuracy", "Labelled", "Unclear", "Incorrect", "Unusable", "Lost"]
    caption = (
        "Unusable: unparsable, refused or rejected by the technique, and counted against accuracy; "
        "lost: to a token limit or a server fault, and left out of accuracy"
    )
    return [
        Grid(
            f"Accuracy and failures of {model}",
            [*header, "Cells\nmissing", "Cells\ncapped"],
            [_outcome(row) for row in rows],
            caption,
        )
        for model, rows in study.models.items()
    ]


def costs(study: Study) -> list[Grid]:
    usage = {
        (str(labels.run.path), *name): used
        for labels in study.labelled
        for name, used in labels.run.usage().items()
    }
    header = ["Technique", "Calls", "Reused", "Tokens in", "Tokens out", "Seconds", "Cost (USD)"]
    caption = (
        "every call of the run, retried ones too; seconds add up calls that may have run at once; "
        "– not reported, or counted in an earlier row of the same name"
    )
    grids = []
    for model, rows in study.models.items():
        spent = [usage.pop((row["source"], model, row["ran_as"]), None) for row in rows]
        lines = [[_name(row), *_spending(used)] for row, used in zip(rows, spent, strict=True)]
        total = _spending(_sum([used for used in spent if used]))
        grids.append(Grid(f"Cost of {model}", header, [*lines, [], ["Total", *total]], caption))
    return grids


def labellers(study: Study) -> list[Grid]:
    lines = [line for labels in study.labelled for line in _labellers(study, labels)]
    caption = "a person's label stands over the judge's, and the judge's over the rules'"
    header = ["Run", "Labeller", "Solutions\nlabelled", "Same strategy as\nthe final label"]
    return [Grid("Labellers", header, lines, caption, labels=2)] if lines else []


def label_sources(study: Study) -> list[Grid]:
    used = [source for source in _SOURCES if any(source in row["labellers"] for row in study.scores.summary)]
    return [
        Grid(
            f"Whose labels stand for {model}",
            ["Technique", *(_SOURCES[source] for source in used), "Strategies\nto review"],
            [
                [
                    _name(row),
                    *(_count(row["labellers"].get(source, 0), row, labeller=source) for source in used),
                    _count(row["to_review"], row, verdict="weak"),
                ]
                for row in rows
            ],
            "to review: strategies that rest on one weak label",
        )
        for model, rows in study.models.items()
    ]


def as_latex(study: Study) -> dict[str, str]:
    """The text of each file, by name. Tables that the data cannot fill are left out."""
    scores, caveat = study.scores, share_caveat(study.scores.problems)
    caveats = [caveat] if caveat else []
    by_problem = by("problem", scores.per_problem)
    files = {
        "results": (layout.overview(scores), scores.notes),
        "correlations": (layout.correlations(scores.correlations), []),
        "shares": (
            [_shares(p, by_problem[p.id]) for p in scores.problems if p.shares and p.id in by_problem],
            caveats,
        ),
        "accuracy": (outcomes(study), []),
        "cost": (costs(study), []),
        "labels": ([*labellers(study), *label_sources(study)], []),
    }
    return {
        f"{name}.tex": latex(grids, list(dict.fromkeys([*study.partial, *notes])))
        for name, (grids, notes) in files.items()
        if grids
    }


def _name(row: Row) -> Link:
    return Link(row["technique"], href=link(row))


def _count(count: int, row: Row, **filters: str) -> Entry:
    return Link(f"{count:,}", href=link(row, **filters)) if count else "0"


def _outcome(row: Row) -> list[Entry]:
    return [
        _name(row),
        Link(layout.number(row["accuracy"], "accuracy"), href=link(row)),
        *(_count(row[kind], row, verdict=kind) for kind in ("labelled", "unclear", "incorrect")),
        *(_count(row[kind], row, failure=kind) for kind in ("unusable", "lost")),
        *(_count(row[f"cells_{kind}"], row, failure=kind) for kind in ("missing", "capped")),
    ]


def _sum(parts: Sequence[Usage]) -> Usage:
    costs = [part.cost for part in parts if part.cost is not None]
    names = ("calls", "reused", "input_tokens", "output_tokens", "seconds")
    totals = {name: sum(getattr(part, name) for part in parts) for name in names}
    return Usage(**totals, cost=sum(costs) if len(costs) == len(parts) else None)


def _spending(used: Usage | None) -> list[Entry]:
    if used is None:
        return ["–"] * 6
    tokens = (
        f"{count:,}" if count or not used.calls else "–" for count in (used.input_tokens, used.output_tokens)
    )
    cost = "–" if used.cost is None else "<0.0001" if 0 < used.cost < 0.0001 else f"{used.cost:,.4f}"
    return [f"{used.calls:,}", f"{used.reused:,}", *tokens, f"{used.seconds:,.1f}", cost]


def _labellers(study: Study, labels: Labels) -> list[list[Entry]]:
    ids = [id for id, solution in labels.solutions.items() if solution.problem in study.problems]
    lines: list[list[Entry]] = []
    for name, own in labels.by_labeller.items():
        same = Counter(own[id].strategy == labels.final[id].strategy for id in ids if id in own)
        if same:
            lines.append([str(labels.run.path), name, f"{same.total():,}", f"{same[True]:,}"])
    return lines


def _shares(problem: Problem, rows: Sequence[Row]) -> Grid:
    students = shares.student_bar(problem)

    def line(name: str, bar: Sequence[shares.Part], size: int | None) -> list[Entry]:
        given = {part.strategy: part.share for part in bar}
        values = [given.get(part.strategy, 0) for part in students]
        values.append(sum(part.share for part in bar if not part.letter))
        return [
            name,
            *(shares.percent(value) if bar else "–" for value in values),
            str("–" if size is None else size),
        ]

    lines = [line("Students", students, problem.students)]
    for model, own in by("model", rows).items():
        lines += [[], [model, *[""] * (len(students) + 2)]]
        lines += [line(row["technique"], shares.model_bar(problem, row), row["labelled"]) for row in own]
    legend = [f"{part.letter}: {part.name}" for part in students]
    legend += ["Other: used by no student", "n: students, or labelled correct solutions"]
    header = ["", *(part.letter for part in students), "Other", "n"]
    return Grid(f"Shares of the strategies on problem {problem.id}", header, lines, "; ".join(legend))
