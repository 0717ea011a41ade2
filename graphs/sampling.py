"""Temperature sampling: solve the problem step by step, many times over (Appendix B.1)."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Send
from pydantic import Field

import simstud
from simstud import Context, State, system, user


class Settings(simstud.Settings):
    samples: int = Field(10, ge=1, description="Solutions to draw")
    temperature: float = Field(1.0, ge=0, description="Sampling temperature")


class Draw(TypedDict):
    sample: int


async def draw(state: State, runtime: Runtime[Context[Settings]]) -> list[Send]:
    return [Send("solve", Draw(sample=sample)) for sample in range(runtime.context.settings.samples)]


async def solve(state: Draw, runtime: Runtime[Context[Settings]]) -> State:
    context = runtime.context
    reply = await context.ask(
        [system(context.prompt("solve")), user(context.problem.text)],
        temperature=context.settings.temperature,
        sample=state["sample"],
    )
    return {"solutions": [reply.solution()]}


def build() -> StateGraph[State, Context]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_node(solve)
    graph.add_conditional_edges(START, draw, ["solve"])
    graph.add_edge("solve", END)
    return graph


technique = simstud.Technique(build, Settings, prompts="sampling", calls=lambda s: (s.samples, s.samples))
