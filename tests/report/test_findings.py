import pytest

from simstud.labels.store import Labels
from simstud.metrics.scoring import score
from simstud.reports.findings import Findings
from simstud.reports.study import Study

RATE, SCALE, UNCLEAR, WRONG = "[rate]", "[scale]", "[unclear]", "7"


@pytest.fixture
def findings(sampled, problem):
    def make(cold, hot=None, size=6, samples=2, **changes):
        run = sampled(
            cold, hot, [problem(f"p{n}", students=200, **changes) for n in range(size)], samples=samples
        )
        return Findings(Study([Labels(run)], score(run)))

    return make


def test_a_lead_on_every_problem_is_clear_and_a_tie_is_not(findings):
    found = findings([RATE], [RATE, SCALE])
    coverage, tvd, ood = found.contests["model"].values()
    assert (coverage.verdict, tvd.verdict, ood.verdict) == ("clear lead", "clear lead", "no clear lead")
    assert coverage.claim.startswith("temperature-1 has the highest coverage, .67")
    assert coverage.claim.endswith("clearly ahead of temperature-0.3.")
    assert tvd.claim.startswith("temperature-1 has the lowest TVD, .20")
    assert "Always giving the most popular strategy gets .40." in tvd.context
    assert ood.claim == "temperature-0.3 and temperature-1 have the same OOD, .00 on 6 problems."
    assert "2 of the 3" in found.headline
    assert found.scope.startswith("1 model, 2 techniques and 6 problems gave 24 solutions")


def test_the_same_lead_on_five_problems_is_too_few(findings):
    found = findings([RATE], [RATE, SCALE], size=5)
    assert {finding.verdict for finding in found.contests["model"].values()} == {"too few data"}
    assert "too few" in found.headline


def test_a_lead_on_one_problem_of_six_is_not_clear(findings):
    found = findings([RATE], [RATE, lambda call: SCALE if "p0" in call.text else RATE])
    coverage = found.contests["model"]["cov_all"]
    assert coverage.verdict == "no clear lead"
    assert coverage.claim.endswith("It is not clearly ahead of temperature-0.3.")
    assert found.headline.startswith("No technique is clearly ahead")


def test_a_lead_that_unclear_solutions_could_undo_is_not_clear(findings):
    coverage, tvd, _ = findings([RATE, UNCLEAR], [RATE, SCALE]).contests["model"].values()
    assert coverage.verdict == tvd.verdict == "no clear lead"
    assert "unclear solutions could change the order" in coverage.claim


def test_failing_the_hard_problems_does_not_win_on_tvd(findings):
    easy_only = [lambda call, tag=tag: tag if "p0" in call.text else WRONG for tag in (RATE, SCALE)]
    tvd = findings([RATE], easy_only).contests["model"]["tvd"]
    assert tvd.verdict == "too few data"
    assert "different problems" in tvd.claim


def test_one_technique_is_described(findings):
    found = findings([RATE], size=1)
    assert found.contests["model"]["tvd"].claim == "temperature-0.3 has TVD .40 on 1 problem."
    assert "do not rank" in found.headline


@pytest.mark.parametrize("reply", [WRONG, UNCLEAR])
def test_without_a_labelled_solution_nothing_is_claimed(findings, reply):
    found = findings([reply], [reply], size=1)
    assert not found.contests
    assert "too few" in found.headline


def test_without_shares_or_answers_nothing_is_claimed(findings):
    found = findings([RATE], [SCALE], size=1, strategies=[{"id": "rate"}, {"id": "scale"}], answer=None)
    assert not found.contests
    assert "no student shares" in found.headline
    assert "correct" not in found.scope
