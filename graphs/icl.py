"""In-context learning: temperature sampling after worked examples (Appendix B.5).

The examples are unrelated problems (`random`), or related ones that are solved by the `same`
approach or by `different` ones. Each is a user turn and an assistant turn.
"""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Send
from pydantic import Field

import simstud
from simstud import Context, Message, State, assistant, system, user

NEEDS = {
    "random": (),
    "same": ("related_examples",),
    "different": ("related_examples", "second_solutions"),
}


class Settings(simstud.Settings):
    samples: int = Field(10, ge=1, description="Solutions to draw")
    temperature: float = Field(1.0, ge=0, description="Sampling temperature")
    examples: Literal["random", "same", "different"] = Field("random", description="Which worked examples")


class Draw(TypedDict):
    sample: int


def worked_examples(context: Context[Settings], sample: int) -> list[Message]:
    kind = context.settings.examples
    examples = context.problem.unrelated_examples if kind == "random" else context.problem.related_examples
    choices = [0] * len(examples)
    if kind == "different":
        # Neighbours get different solutions; which example gets which is drawn for each sample.
        first = context.random("examples", sample).randrange(max(len(e.solutions) for e in examples))
        choices = [(first + place) % len(example.solutions) for place, example in enumerate(examples)]
    return [
        message
        for example, choice in zip(examples, choices, strict=True)
        for message in (user(example.problem), assistant(example.solutions[choice]))
    ]


async def draw(state: State, runtime: Runtime[Context[Settings]]) -> list[Send]:
    return [Send("solve", Draw(sample=sample)) for sample in range(runtime.context.settings.samples)]


async def solve(state: Draw, runtime: Runtime[Context[Settings]]) -> State:
    context, sample = runtime.context, state["sample"]
    reply = await context.ask(
        [system(context.prompt("solve")), *worked_examples(context, sample), user(context.problem.text)],
        temperature=context.settings.temperature,
        sample=sample,
    )
    return {"solutions": [reply.solution()]}


def build() -> StateGraph[State, Context]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_node(solve)
    graph.add_conditional_edges(START, draw, ["solve"])
    graph.add_edge("solve", END)
    return graph


technique = simstud.Technique(
    build, Settings, prompts="icl", calls=lambda s: (s.samples, s.samples), needs=lambda s: NEEDS[s.examples]
)
