"""Simple paraphrase: reword the problem, then solve the reworded problem (Appendix B.2.3)."""

from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, Send
from pydantic import Field

import simstud
from simstud import Context, State, system, user


class Settings(simstud.Settings):
    samples: int = Field(10, ge=1, description="Paraphrases to draw")
    temperature: float = Field(1.0, ge=0, description="Temperature of the paraphrase; solving is at 0")


class Chain(State, total=False):
    sample: int
    calls: list[str]
    problem: str


async def draw(state: State, runtime: Runtime[Context[Settings]]) -> list[Send]:
    return [Send("chain", Chain(sample=sample)) for sample in range(runtime.context.settings.samples)]


async def paraphrase(
    state: Chain, runtime: Runtime[Context[Settings]]
) -> Command[Literal["solve", "__end__"]]:
    context = runtime.context
    reply = await context.ask(
        [system(context.prompt("paraphrase")), user(context.problem.text)],
        temperature=context.settings.temperature,
        sample=state["sample"],
    )
    if not reply.ok:
        return Command(goto="__end__", update={"solutions": [reply.solution()]})
    return Command(goto="solve", update={"problem": reply.text, "calls": [reply.call]})


async def solve(state: Chain, runtime: Runtime[Context[Settings]]) -> State:
    context = runtime.context
    reply = await context.ask(
        [system(context.prompt("solve")), user(state["problem"])], sample=state["sample"]
    )
    return {"solutions": [reply.solution(after=state["calls"])]}


def build() -> StateGraph[State, Context]:
    # A subgraph lets each sample move on without waiting for the others.
    chain = StateGraph(Chain, context_schema=Context, output_schema=State)
    chain.add_node(paraphrase)
    chain.add_node(solve)
    chain.add_edge(START, "paraphrase")
    chain.add_edge("solve", END)

    graph = StateGraph(State, context_schema=Context)
    graph.add_node("chain", chain.compile())
    graph.add_conditional_edges(START, draw, ["chain"])
    graph.add_edge("chain", END)
    return graph


technique = simstud.Technique(
    build,
    Settings,
    prompts="paraphrase_simple",
    calls=lambda s: (2 * s.samples, 2 * s.samples),
    view="chain",
    steps=2,
)
