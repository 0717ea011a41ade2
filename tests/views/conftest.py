import json
import shutil

import pytest
from langchain_core.messages import AIMessage

import simstud
from simstud.testing import ScriptedModel

UNIT_RATE = r"One costs $\frac{32.25}{15} = 2.15$, so $45 \times 2.15 = 96.75$. The answer is 96.75."
TRIPLE = "45 / 15 = 3 times as many, so 32.25 * 3 = 96.75. The answer is 96.75."
HOSTILE = "[/bold] [@click=app.quit]go[/] \x1b[2J\x1b]0;owned\x07 </script> :smile: The answer is 7."
SCRIPTS = ["الجواب هو ٣ ساعات", "उत्तर तीन घंटे है", "答案是三小时"]


def ideas(*equations):
    return {"ideas": [{"explanation": f"Work out {e.split(' =')[0]}", "equation": e} for e in equations]}


def tree(call):
    last = call.messages[-1]["content"]
    if "ideas" not in call.schema["properties"]:
        return {"explanation": "", "answer": "96.75" in last}
    if last.startswith('{"ideas"'):
        return {"ideas": json.loads(last)["ideas"][:1]}
    if "Step 1" in last:
        return ideas("32.25 * 3 = 96.75")
    return ideas("45 / 15 = 3", "45 : 15 = 3")


def in_turn(replies):
    queue = list(replies)
    return lambda: queue.append(queue.pop(0)) or queue[-1]


@pytest.fixture(scope="session")
def study(tmp_path_factory):
    """Every shape on problem 3, by a model that is right, wrong, hostile and cut off in turn."""
    sample = in_turn([UNIT_RATE, HOSTILE, AIMessage("So far", response_metadata={"finish_reason": "length"})])
    translation, banned = in_turn(SCRIPTS), in_turn(["a = 1", "b = 2"])

    def reply(call):
        if call.schema:
            return {"equations": [{"equation": banned()}]} if "equations" in str(call.schema) else tree(call)
        if call.temperature == 1:
            return translation() if len(call.messages) == 1 else sample()
        return TRIPLE

    out = tmp_path_factory.mktemp("views") / "secret-folder"
    techniques = ["temperature-1", "tot", "denial", "translate", "debate"]
    model = ScriptedModel(reply, name="secret-model")
    return simstud.run(models=[model], techniques=techniques, problem_ids=["3"], samples=3, out=out).path


@pytest.fixture
def run(study, tmp_path):
    return shutil.copytree(study, tmp_path / study.name)


@pytest.fixture
def edit_cells(run):
    """Rewrite the saved cells. An edit that returns False drops its cell, which leaves it pending."""

    def edit_all(edit):
        file = run / "cells.jsonl"
        cells = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        file.write_text(
            "".join(json.dumps(c) + "\n" for c in cells if edit(c) is not False), encoding="utf-8"
        )

    return edit_all


@pytest.fixture
def screen_text():
    """What is on an app's screen once it has settled, which a busy machine may put off."""

    async def read(pilot):
        before = None
        for _ in range(100):
            await pilot.pause(0.02)
            screen = pilot.app.screen
            text = "\n".join(strip.text for strip in screen._compositor.render_strips())
            if text == before and (screen.is_modal or "Quit" in text):
                break
            before = text
        return text

    return read
