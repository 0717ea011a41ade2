import json
import random
import string
from collections import Counter
from pathlib import Path

import pytest
from loopback import Failure

import simstud
from simstud.simulation import simulate

TEXT = "15 hotdogs cost $32.25. What do 45 hotdogs cost?"
SCALE = "45 / 15 = 3. Then 32.25 * 3 = 96.75. The answer is $96.75."
UNIT = "32.25 / 15 = 2.15. Then 2.15 * 45 = 96.75. The answer is $96.75."
MODEL = ("--model", "openai:m")


def student(request):
    if "response_format" in request:
        return None
    generator = random.Random(request["seed"])
    chatter = " ".join("".join(generator.choices(string.ascii_lowercase, k=7)) for _ in range(14))
    return f"{chatter}.\n{UNIT if '2.15' in request['messages'][-1]['content'] else SCALE}"


@pytest.fixture(autouse=True)
def obedient(server):
    server.reply = student


def rows(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_problem_with_a_codebook_is_grounded_and_saved_as_a_run(cli, server):
    command = ("simulate", "--problem", "3", *MODEL, "--format", "jsonl")
    status, output, errors = cli(*command)
    assert status == 0 and "Used grounded" in errors and "Filled 10 of 10" in errors
    solutions = rows(output)
    assert Counter(row["strategy"] for row in solutions) == {"45-over-15": 6, "unit-price": 4}
    run = simstud.load_run(solutions[0]["run"])
    assert [(s.id, s.text, s.calls) for s in run.solutions()] == [
        (r["id"], r["text"], r["calls"]) for r in solutions
    ]
    assert (cli(*command)[1], len(server.requests)) == (output, 10)


def test_bare_text_goes_to_the_classroom_and_claims_no_correctness(cli):
    status, output, errors = cli("simulate", "--text", TEXT, *MODEL, "--samples", 2, "--format", "jsonl")
    assert status == 0 and "Used classroom" in errors and "may be wrong" in errors
    assert [(row["correct"], row["strategy"][:6]) for row in rows(output)] == [(None, "other:")] * 2


def test_solutions_that_contradict_the_given_answer_are_withheld(cli, server):
    status, output, errors = cli("simulate", "--text", TEXT, "--answer", "123.45", *MODEL, "--samples", 2)
    assert (status, output) == (1, "")
    assert "Filled 0 of 2" in errors and "the class accepted it, but it is not correct" in errors
    assert "123.45" not in str([request["messages"] for request in server.requests])


def test_unfilled_seats_are_reported_and_text_stays_text(cli, server):
    server.reply = lambda request: f"[bold]Easy\x1b[2J! {SCALE}"
    status, output, errors = cli("simulate", "--problem", "3", *MODEL, "--samples", 2)
    assert status == 0 and output.count("[bold]Easy\\x1b[2J") == 1
    assert "Unfilled: 1 seat for unit-price" in errors and "Filled 1 of 2" in errors


def test_repeated_solutions_are_pointed_out(server):
    server.reply = lambda request: None if "response_format" in request else SCALE
    assert (
        "Solutions that repeat another word for word: 2."
        in simulate(text=TEXT, model="openai:m", samples=3).notes
    )


def test_a_failing_server_is_not_mistaken_for_a_weak_model(cli, server):
    server.reply = lambda request: Failure(400) if "2.15" in str(request["messages"]) else student(request)
    status, _, errors = cli("simulate", "--problem", "3", *MODEL, "--samples", 2)
    assert status == 1 and "simstud resume" in errors


def test_simulations_can_share_a_run():
    typical = simulate("3", model="openai:m", samples=2, out="shared")
    other = simulate(text=TEXT, answer="96.75", model="openai:m", samples=2, goal="coverage", out="shared")
    assert [s.technique for s in typical.solutions] == ["grounded"] * 2
    assert [(s.technique, s.correct) for s in other.solutions] == [("classroom[goal=coverage]", True)] * 2
    assert len(other.run.cells) == 2


def test_a_codebook_without_shares_is_split_evenly():
    strategies = [{"id": "scale", "examples": [SCALE]}, {"id": "unit", "examples": [UNIT]}]
    Path("set.json").write_text(json.dumps([{"id": "a", "text": TEXT, "strategies": strategies}]))
    simulation = simulate(problems="set.json", answer="96.75", model="openai:m", samples=4)
    assert [solution.strategy for solution in simulation.solutions] == ["scale", "scale", "unit", "unit"]
    assert any("split evenly" in note for note in simulation.notes)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a problem"),
        (["--problem", "99"], "Unknown problem"),
        (["--problem", "3", "--text", TEXT], "leave out --problem"),
        (["--text", " "], "--text is empty"),
        (["--problem", "3", "--answer", "5"], "already has the answer 96.75"),
        (["--problem", "3", "--level", "sixth-grade"], "--level does not apply"),
        (["--problem", "3", "--model", "gpt"], "Unknown model"),
    ],
)
def test_bad_input_is_refused_before_any_work(cli, server, arguments, message):
    status, _, errors = cli("simulate", *MODEL, *arguments)
    assert status == 2 and message in errors
    assert (server.requests, list(Path().iterdir())) == ([], [])
