"""Which tables show a set of scores, and what goes in each."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from simstud.metrics.comparison import Comparison
from simstud.metrics.grids import Entry, Figure, Grid
from simstud.metrics.measures import DISTANCES, METRICS, NAMES, STRATEGY_METRICS, TOLERANCE
from simstud.metrics.notes import counted
from simstud.metrics.results import Row, Scores
from simstud.metrics.tallies import MIN_PROBLEMS

BRIEF = 8
"""More reference rows of one kind than this are condensed, unless details are asked for."""

_GROUPS = ("paper", "other", "grounded")
_GROUP_NAMES = {"paper": "the paper's", "other": "other", "grounded": "grounded"}
_SHORT = dict(zip(METRICS, ("Strat.", "Cov.\nall", "Cov.\nmaj.", "TVD", "OOD", "Acc."), strict=True))
_HEADS = [f"{_SHORT[metric]} {'↓' if metric in DISTANCES else '↑'}" for metric in METRICS]
_MOVES = dict(zip(STRATEGY_METRICS, ("Δ\nStrat.", "Δ\nCov.", "Δ\nMaj.", "Δ\nTVD", "Δ\nOOD"), strict=True))
_FLAGS = {
    "grounded": ("†", "saw the answer, codebook and shares"),
    "student_examples": ("‡", "examples chosen from students' strategies"),
    "cells_capped": ("§", "hit a cap"),
}
_VERDICTS = {"first": "A is better", "second": "B is better"}


def overview(scores: Scores) -> list[Grid]:
    """Each model's results and counts, then the reference rows, condensed when they are many."""
    return [*_models(scores), *_references(scores, BRIEF)]


def everything(scores: Scores) -> list[Grid]:
    return [*_models(scores), *_references(scores, len(scores.references)), *_problems(scores)]


def number(value: float | None, metric: str) -> str:
    """As the paper prints them: a count to one place, a share to two with no leading zero."""
    if value is None:
        return "–"
    text = f"{abs(value):.1f}" if metric == "n_strategies" else f"{abs(value):.2f}".removeprefix("0")
    return "−" + text if value < 0 and float(text) else text


def _by_model(rows: Iterable[Row]) -> list[tuple[str, list[Row]]]:
    return [(model, list(own)) for model, own in groupby(rows, lambda row: row["model"])]


def _models(scores: Scores) -> list[Grid]:
    return [
        grid
        for model, rows in _by_model(scores.summary)
        for grid in (_results(model, rows, scores), _counts(model, rows))
    ]


def _grouped(rows: Sequence[Row], lines: Sequence[list[Entry]]) -> list[list[Entry]]:
    """The paper's techniques, then the others, then the grounded ones, with a gap between."""
    groups = [[line for row, line in zip(rows, lines, strict=True) if row["group"] == g] for g in _GROUPS]
    return [line for group in groups if group for line in [*group, []]][:-1]


def _figure(row: Row, metric: str) -> Figure:
    value, low, high = row[metric], row[f"{metric}_ci_low"], row[f"{metric}_ci_high"]
    aside = "" if low is None else "±" + number(max(value - low, high - value), metric)
    return Figure(number(value, metric), aside, row[f"{metric}_mark"])


def _results(model: str, rows: Sequence[Row], scores: Scores) -> Grid:
    lines: list[list[Entry]] = [
        [
            row["technique"] + "".join(sign for flag, (sign, _) in _FLAGS.items() if row[flag]),
            *(_figure(row, metric) for metric in METRICS),
            f"{row['problems_scored']}/{row['problems']}" if row["problems"] else "missing",
        ]
        for row in rows
    ]
    legend = [f"{sign} {meaning}" for flag, (sign, meaning) in _FLAGS.items() if any(r[flag] for r in rows)]
    if any(row[f"{metric}_ci_low"] is not None for row in rows for metric in METRICS):
        legend.insert(0, "± 95% interval")
    if len({row["group"] for row in rows}) > 1:
        legend.append("each block is ranked alone")
    legend.append("Scored: problems with a labelled solution / tried")
    ids = {row["problem"] for row in scores.per_problem if row["model"] == model}
    title = f"{model} on {counted(len(ids), 'problem')}"
    if scores.subset == "multiple":
        title += " with several student strategies"
    if scores.method.equal_n:
        title += f", at {counted(scores.method.equal_n, 'solution')} each"
    return Grid(title, ["Technique", *_HEADS, "Scored"], _grouped(rows, lines), legend)


def _shift(row: Row, metric: str) -> str:
    value, low, high = row[metric], row[f"{metric}_unclear_low"], row[f"{metric}_unclear_high"]
    if value is None:
        return "–" if low is None else "any"
    down, up = value - low, high - value
    if max(down, up) <= TOLERANCE:
        return "0"
    return ("+" if down <= TOLERANCE else "−" if up <= TOLERANCE else "±") + number(max(down, up), metric)


def _counts(model: str, rows: Sequence[Row]) -> Grid:
    movable = STRATEGY_METRICS if any(row["unclear"] for row in rows) else ()
    lines: list[list[Entry]] = [
        [
            row["technique"],
            *(f"{row[kind]:,}" for kind in ("labelled", "unclear", "incorrect")),
            f"{row['unusable'] + row['lost']:,}",
            *(_shift(row, metric) if row["unclear"] else "" for metric in movable),
        ]
        for row in rows
    ]
    header = ["Technique", "Labelled", "Unclear", "Wrong", "Failed", *(_MOVES[metric] for metric in movable)]
    legend = ["Labelled and Unclear are correct"]
    if any(row["unusable"] or row["lost"] for row in rows):
        legend.append("Failed: unparsable, refused, unfilled or lost")
    if movable:
        legend.append("Δ the most that labelling the unclear ones could move each figure")
    return Grid(f"Solutions of {model}", header, _grouped(rows, lines), legend)


def _short_names(models: Iterable[str]) -> dict[str, str]:
    """Without the back end and the owner, unless that makes two models look alike."""
    short = {model: model.split(":", 1)[-1].rstrip("/").rsplit("/", 1)[-1] or model for model in models}
    return short if len(set(short.values())) == len(short) else {model: model for model in short}


def _references(scores: Scores, most: int) -> list[Grid]:
    if not scores.references:
        return []
    popular, students, paper = (
        [row for row in scores.references if row["kind"] == kind]
        for kind in ("most-popular", "resampled-students", "paper")
    )
    condensed = len(students) > most or len(paper) > most
    models = _short_names(row["model"] for row in scores.summary)
    named = [
        (f"{r['technique']}, {models[r['model']]}" if len(models) > 1 else r["technique"], r)
        for r in students
    ]
    if len(students) > most:
        ordered = sorted(students, key=lambda row: row["n"])
        places = {"the smallest row": 0, "the median row": len(ordered) // 2, "the largest row": -1}
        named = [(name, ordered[place]) for name, place in places.items()]

    lines = [_reference("Always the most popular", popular)]
    if students:
        lines.append(_heading("Resampled students, as many as"))
    lines += [_reference(f"  {name} ({row['n']:.1f})", [row]) for name, row in named]
    if len(paper) > most:
        lines.append(_heading("The paper, across its models"))
        for technique, size in dict.fromkeys((row["technique"], row["problems"]) for row in paper):
            same = [row for row in paper if (row["technique"], row["problems"]) == (technique, size)]
            lines.append(_reference(f"  {technique}", same))
    elif paper:
        lines.append(_heading("The paper"))
        lines += [_reference(f"  {row['technique']}, {row['model']}", [row]) for row in paper]

    legend = ["in brackets: labelled solutions a problem"] * bool(students)
    legend += ["score --details lists every row"] * condensed
    header = ["", *(_SHORT[metric] for metric in STRATEGY_METRICS), "Problems"]
    return [Grid("For reference", header, lines, legend)]


def _heading(words: str) -> list[Entry]:
    return [words, *[""] * (len(STRATEGY_METRICS) + 1)]


def _reference(name: str, rows: Sequence[Row]) -> list[Entry]:
    spans = []
    for metric in STRATEGY_METRICS:
        values = [row[metric] for row in rows if row[metric] is not None]
        ends = (number(end(values, default=None), metric) for end in (min, max))
        spans.append("–".join(dict.fromkeys(ends)))
    return [name, *spans, str(rows[0]["problems"])]


def _problems(scores: Scores) -> list[Grid]:
    grids = []
    for (model, technique), rows in groupby(scores.per_problem, lambda row: (row["model"], row["technique"])):
        lines: list[list[Entry]] = [
            [row["problem"], _strategies(row), *(number(row[metric], metric) for metric in METRICS)]
            for row in rows
        ]
        header = ["Problem", "Solutions", *_SHORT.values()]
        doubt = ["? rests on one weak label"] * any("?" in str(line[1]) for line in lines)
        grids.append(Grid(f"{model}, {technique}", header, lines, doubt, labels=2))
    return grids


def _strategies(row: Row) -> str:
    parts = [f"{name}: {count}{'?' * (name in row['to_review'])}" for name, count in row["counts"].items()]
    parts += [f"{kind}: {row[kind]}" for kind in ("unclear", "incorrect", "unusable", "lost") if row[kind]]
    flags = {"cells_missing": "missing", "cells_capped": "capped"}
    parts += [f"{counted(row[flag], 'cell')} {word}" for flag, word in flags.items() if row[flag]]
    return ", ".join(parts) or "none offered"


def _p(p: float | None) -> str:
    return "–" if p is None else "<.001" if p < 0.001 else f"{p:.3f}".removeprefix("0")


def correlations(rows: Sequence[Row]) -> list[Grid]:
    """The paper's Table 4 and Table 5 for each group of techniques, a row for each model or pair."""
    names = _short_names(model for row in rows for model in (row["model"], row["other_model"]) if model)
    grids = []
    for (group, kind), found in groupby(rows, lambda row: (row["group"], row["kind"])):
        table = list(found)
        metrics = STRATEGY_METRICS if kind == "models" else STRATEGY_METRICS[1:]
        lines: list[list[Entry]] = []
        for models, own in groupby(table, lambda row: (row["model"], row["other_model"])):
            known = {row["metric"]: row for row in own}
            lines.append([" &\n".join(names[m] for m in models if m), *(_r(known.get(m)) for m in metrics)])
        subject = "between models" if kind == "models" else "with the number of strategies"
        title = f"Correlations {subject}, across {_GROUP_NAMES[group]} techniques"
        legend = ["Pearson's r (p)", "* p < .05"] + ["– constant, or too few"] * any(
            _r(None) in x for x in lines
        )
        legend += [f"no p under {MIN_PROBLEMS} problems"] * any(map(_thin, table))
        others, distances = (
            _basis([r for r in table if (r["metric"] in DISTANCES) == d]) for d in (False, True)
        )
        legend += [others] + [f"TVD and OOD {distances}"] * (distances not in ("", others))
        grids.append(Grid(title, ["", *(NAMES[metric] for metric in metrics)], lines, legend))
    return grids


def _thin(row: Row) -> bool:
    """Means over so few problems take few values, and line up by chance far more often than p says."""
    return row["r"] is not None and (row["problems"] or MIN_PROBLEMS) < MIN_PROBLEMS


def _r(row: Row | None) -> Figure:
    if row is None or row["r"] is None:
        return Figure("–")
    if _thin(row):
        return Figure(number(row["r"], "r"))
    return Figure(number(row["r"], "r"), f"({_p(row['p'])}){'*' * (row['p'] < 0.05)}")


def _basis(rows: Sequence[Row]) -> str:
    spans = [
        "–".join(dict.fromkeys(str(end(sizes)) for end in (min, max)))
        + f" {name[:-1] if max(sizes) == 1 else name}"
        for name in ("techniques", "problems")
        if (sizes := [row[name] for row in rows if row[name]])
    ]
    return "over " + " on ".join(spans) if spans else ""


def comparison(result: Comparison) -> list[Grid]:
    header = ["", "A", "B", "A − B", "95% interval", "p", "Problems", "Verdict"]
    return [
        Grid(
            f"{model}: A = {result.first}, B = {result.second}",
            header,
            [_difference(row) for row in rows],
            ["Problems: won, tied and lost by A", "lower TVD and OOD are better"],
        )
        for model, rows in _by_model(result.rows)
    ]


def _difference(row: Row) -> list[Entry]:
    metric = row["metric"]
    span = " to ".join(number(row[end], metric) for end in ("ci_low", "ci_high") if row[end] is not None)
    return [
        NAMES[metric],
        *(number(row[name], metric) for name in ("first", "second", "difference")),
        span or "–",
        _p(row["p"]),
        f"{row['wins']}-{row['ties']}-{row['losses']}",
        _VERDICTS.get(row["verdict"]) or row["verdict"],
    ]
