"""What the numbers support, in sentences. Ranks and verdicts come from the metrics, as they stand."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from simstud.metrics.comparison import MIN_PAIRS, compare
from simstud.metrics.layout import number
from simstud.metrics.measures import DISTANCES, TOLERANCE
from simstud.metrics.notes import counted
from simstud.metrics.results import Row
from simstud.reports.study import GROUPS, Study, by, link

Verdict = Literal["clear lead", "no clear lead", "too few data", "not compared"]

PURPOSES = {
    "To test a system, seek high coverage": ("cov_all",),
    "To imitate typical students, seek low TVD and OOD": DISTANCES,
}
_UNSOLVED = {
    "zero": "An unsolved problem gets TVD and OOD 0, the best score, which flatters a technique that fails.",
    "worst": "A problem with no labelled solution gets TVD and OOD 1, the worst score.",
}
_WORDS = {"cov_all": "coverage", "tvd": "TVD", "ood": "OOD"}


@dataclass(frozen=True)
class Finding:
    """On one metric, among one model's techniques of one group. `context` qualifies the `claim`."""

    metric: str
    verdict: Verdict
    claim: str
    href: str
    context: list[str] = field(default_factory=list)

    @property
    def subject(self) -> str:
        return _WORDS[self.metric][0].upper() + _WORDS[self.metric][1:]


class Findings:
    def __init__(self, study: Study) -> None:
        self.study = study
        self._comparisons: dict[tuple[str, str, str], list[Row]] = {}
        self.contests = {
            _contest_name(model, group, rows): {
                metric: self._finding(own, metric) for metrics in PURPOSES.values() for metric in metrics
            }
            for model, rows in study.models.items()
            for group, own in by("group", rows).items()
            if self._measurable
        }

    @property
    def headline(self) -> str:
        total = self.study.total
        findings = [found for contest in self.contests.values() for found in contest.values()]
        verdicts = [found.verdict for found in findings]
        if not total("solutions"):
            yet = " yet" * any(placed.cell.status == "pending" for placed in self.study.cells)
            return f"There are no solutions{yet}, so the data are too few to tell anything."
        if not any(problem.shares for problem in self.study.problems.values()):
            return "These problems have no student shares, so nothing can be said of likeness to students."
        if not self._measurable:
            return "No solution is both correct and of a known strategy, so the data are too few to tell."
        if clear := verdicts.count("clear lead"):
            return f"A technique clearly leads its ranked rivals in {clear} of {len(verdicts)} comparisons."
        if tested := {found.metric for found in findings if found.verdict == "no clear lead"}:
            words = [word for metric, word in _WORDS.items() if metric in tested]
            rest = [word for word in _WORDS.values() if word not in words]
            return f"No technique is clearly ahead of all its rivals on {_listed(words, 'or')}." + (
                f" On {_listed(rest)}, the data are too few to tell." if rest else ""
            )
        if "too few data" in verdicts:
            return "The data are too few to tell which technique is most like students."
        return "No technique has a rival here, so these figures describe and do not rank."

    @property
    def scope(self) -> str:
        study, total = self.study, self.study.total
        techniques = counted(len({row["ran_as"] for row in study.scores.summary}), "technique")
        unchecked = any(problem.answer is None for problem in study.problems.values())
        kinds = {
            "labelled": f"{'sound' if unchecked else 'correct'} with a known strategy",
            "unclear": f"{'sound' if unchecked else 'correct'} but unclear",
            "incorrect": "incorrect",
        }
        parts = [f"{total(kind):,} {words}" for kind, words in kinds.items() if total(kind)]
        failed = total("unusable") + total("lost")
        return (
            f"{counted(len(study.models), 'model')}, {techniques} and "
            f"{counted(len(study.problems), 'problem')} gave {counted(total('solutions'), 'solution')}"
            + (f": {_listed(parts)}." if parts else ".")
            + (f" {counted(failed, 'more attempt' if parts else 'attempt')} failed." if failed else "")
        )

    @property
    def conditions(self) -> Iterator[str]:
        """What every claim rests on, and each option that changes what a figure means."""
        scores = self.study.scores
        by_people = sum(row["labellers"].get("human", 0) for row in scores.summary)
        if automatic := self.study.total("solutions") - by_people:
            share = f"{automatic:,} of the labels" if by_people else "The labels"
            yield f"{share} {'is' if by_people and automatic == 1 else 'are'} automatic, and may be wrong."
        if scores.subset == "multiple":
            yield "Only problems that students solved in several ways are counted."
        if scores.method.equal_n:
            yield f"Techniques are compared at {counted(scores.method.equal_n, 'solution')} a cell."
            if short := self.study.total("cells_short"):
                yield f"That is not met in {counted(short, 'cell')} with fewer."
        if scores.method.empty in _UNSOLVED:
            yield _UNSOLVED[scores.method.empty]

    @property
    def _measurable(self) -> bool:
        shared = {id for id, problem in self.study.problems.items() if problem.shares}
        return any(row["labelled"] and row["problem"] in shared for row in self.study.scores.per_problem)

    def _finding(self, rows: Sequence[Row], metric: str) -> Finding:
        known = [row for row in rows if row[metric] is not None]
        ranked = sorted((r for r in known if r[f"{metric}_rank"]), key=lambda row: row[f"{metric}_rank"])
        if ranked:
            return self._contest(ranked, [row for row in rows if row not in ranked], metric)
        word, everything = _WORDS[metric], link(model=rows[0]["model"])
        if not known:
            ids = {own["problem"] for row in rows for own in self.study.per_problem(row)}
            if not any(self.study.problems[id].shares for id in ids):
                why = "its problems have no student shares"
            elif all(row["cells_missing"] == row["cells"] for row in rows):
                why = "every cell is missing"
            else:
                why = "no problem with student shares has a correct solution of known strategy"
            claim = f"There is no {word} to report: {why}."
            return Finding(metric, "too few data", claim, everything)
        if len(known) == 1:
            row, alone = known[0], len(rows) == 1
            claim = f"{row['technique']} has {word} {_figure(row, metric)}."
            claim += "" if alone else " No rival has a figure to compare."
            verdict: Verdict = "not compared" if alone else "too few data"
            return Finding(
                metric, verdict, claim, link(row), [*self._yardsticks(row, metric), *_advantages(known)]
            )
        claim = f"The techniques cannot be ranked on {word}, since their figures rest on different problems."
        advice = ["“simstud compare” sets any two side by side on the problems that they share."]
        if metric in DISTANCES and self.study.scores.method.empty != "worst":
            advice.append("“--empty worst” ranks them by scoring an unsolved problem 1.")
        return Finding(metric, "too few data", claim, everything, advice)

    def _contest(self, ranked: Sequence[Row], unranked: Sequence[Row], metric: str) -> Finding:
        leader, *rivals = ranked
        leaders = [row["technique"] for row in ranked if row[f"{metric}_rank"] == 1]
        best = f"the {'lowest' if metric in DISTANCES else 'highest'} {_WORDS[metric]}"
        if len(leaders) == len(ranked):
            claim = f"{_listed(leaders)} have the same {_WORDS[metric]}, {_shared_figure(leader, metric)}."
        elif len(leaders) > 1:
            claim = f"{_listed(leaders)} tie for {best}, {_shared_figure(leader, metric)}."
        else:
            claim = f"{leader['technique']} has {best}, {_figure(leader, metric)}."
        if any(row[metric] is not None for row in unranked):
            # The table may show a better figure, on other problems.
            claim = f"Among the {len(ranked)} of {len(ranked) + len(unranked)} that can be ranked, {claim}"
        verdict, why = self._verdict(leader, rivals, metric)
        context = [*self._yardsticks(leader, metric), *_advantages(ranked[: len(leaders)])]
        if unranked:
            names = _listed(row["technique"] for row in unranked)
            context.append(f"Not ranked, for lacking a result on some problem: {names}.")
        href = link(leader) if len(leaders) == 1 else link(model=leader["model"])
        return Finding(metric, verdict, f"{claim} {why}".strip(), href, context)

    def _verdict(self, leader: Row, rivals: Sequence[Row], metric: str) -> tuple[Verdict, str]:
        """A lead is clear only over every rival, so picking the leader afterwards cannot flatter it."""
        problems = leader[f"{metric}_problems"]
        if problems < MIN_PAIRS:
            return "too few data", f"Telling techniques apart takes at least {MIN_PAIRS} problems."
        close = [rival["technique"] for rival in rivals if not self._beats(leader, rival, metric)]
        if close and rivals[0][f"{metric}_rank"] == 1:
            return "no clear lead", ""
        if close:
            return "no clear lead", f"It is not clearly ahead of {_listed(close, 'or')}."
        if any(_could_overtake(rival, leader, metric) for rival in rivals):
            return "no clear lead", "It leads as labelled, but the unclear solutions could change the order."
        whom = rivals[0]["technique"] if len(rivals) == 1 else f"each of its {len(rivals)} ranked rivals"
        return "clear lead", f"Problem by problem, it is clearly ahead of {whom}."

    def _beats(self, leader: Row, rival: Row, metric: str) -> bool:
        model, first, second = key = leader["model"], leader["technique"], rival["technique"]
        if key not in self._comparisons:
            self._comparisons[key] = compare(self.study.scores, first, second, model).rows
        return any(row["metric"] == metric and row["verdict"] == "first" for row in self._comparisons[key])

    def _yardsticks(self, row: Row, metric: str) -> Iterator[str]:
        name, students = row["technique"], self.study.students(row)
        if students and metric != "ood" and students[metric] is not None:
            yield (
                f"Students resampled to match {name} ({students['n']:.1f} a problem) get "
                f"{number(students[metric], metric)}."
            )
        for popular in self.study.references("most-popular"):
            # On other problems its figure would be no yardstick.
            if metric != "ood" and popular["problems"] == row[f"{metric}_problems"]:
                yield f"Always giving the most popular strategy gets {number(popular[metric], metric)}."


def _advantages(rows: Iterable[Row]) -> Iterator[str]:
    for row in rows:
        if row["grounded"]:
            yield f"{row['technique']} saw the answer, codebook and shares."
        elif row["student_examples"]:
            yield f"{row['technique']} saw examples chosen from students' strategies."


def _contest_name(model: str, group: str, rows: Sequence[Row]) -> str:
    return model if len(by("group", rows)) == 1 else f"{model}: {GROUPS[group].lower()}"


def _could_overtake(rival: Row, leader: Row, metric: str) -> bool:
    ahead, behind = (rival, leader) if metric in DISTANCES else (leader, rival)
    return bool(behind[f"{metric}_unclear_high"] >= ahead[f"{metric}_unclear_low"] - TOLERANCE)


def _figure(row: Row, metric: str) -> str:
    low, high = (row[f"{metric}_ci_{end}"] for end in ("low", "high"))
    interval = "" if low is None else f" (95% interval {number(low, metric)} to {number(high, metric)})"
    return f"{number(row[metric], metric)}{interval} on {counted(row[f'{metric}_problems'], 'problem')}"


def _shared_figure(row: Row, metric: str) -> str:
    """Rows that tie have different intervals."""
    return f"{number(row[metric], metric)} on {counted(row[f'{metric}_problems'], 'problem')}"


def _listed(names: Iterable[str], conjunction: str = "and", most: int = 4) -> str:
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} others"]
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]
