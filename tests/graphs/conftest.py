import pytest

import simstud


@pytest.fixture
def hotdogs():
    """Problem 3, whose answer is 96.75."""
    return next(problem for problem in simstud.load_problems() if problem.id == "3")


@pytest.fixture
def play(server, tmp_path, hotdogs):
    """Run one technique on one problem against the loopback server, and return its cell.

    `play.calls` then holds the run's calls by id.
    """
    runs = iter(range(1000))

    def run(name, reply=None, *, problem=hotdogs, seed=0, json_mode="schema", **settings):
        server.requests.clear()
        if reply:
            server.reply = reply
        finished = simstud.run(
            models=[{"spec": "openai:test", "json_mode": json_mode}],
            base_url=server.url,
            techniques=[{"name": str(name), "settings": settings}],
            problems=[problem],
            seed=seed,
            out=tmp_path / f"run-{next(runs)}",
        )
        run.calls = {call.id: call for call in finished.calls()}
        [cell] = finished.cells
        return cell

    return run
