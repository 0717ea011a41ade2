"""Replace: write a similar problem, solve it, then solve the original the same way (Appendix B.2.3)."""

from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, Send
from pydantic import Field

import simstud
from simstud import Context, State, assistant, system, user


class Settings(simstud.Settings):
    samples: int = Field(10, ge=1, description="New problems to draw")
    temperature: float = Field(1.0, ge=0, description="Temperature of the new problem; solving is at 0")


class Chain(State, total=False):
    sample: int
    calls: list[str]
    problem: str
    solution: str


async def draw(state: State, runtime: Runtime[Context[Settings]]) -> list[Send]:
    return [Send("chain", Chain(sample=sample)) for sample in range(runtime.context.settings.samples)]


async def new_problem(
    state: Chain, runtime: Runtime[Context[Settings]]
) -> Command[Literal["solve_new", "__end__"]]:
    context = runtime.context
    reply = await context.ask(
        [system(context.prompt("new_problem")), user(context.problem.text)],
        temperature=context.settings.temperature,
        sample=state["sample"],
    )
    if not reply.ok:
        return Command(goto="__end__", update={"solutions": [reply.solution()]})
    return Command(goto="solve_new", update={"problem": reply.text, "calls": [reply.call]})


async def solve_new(
    state: Chain, runtime: Runtime[Context[Settings]]
) -> Command[Literal["solve_original", "__end__"]]:
    context, calls = runtime.context, state["calls"]
    reply = await context.ask(
        [system(context.prompt("solve")), user(state["problem"])], sample=state["sample"]
    )
    if not reply.ok:
        return Command(goto="__end__", update={"solutions": [reply.solution(after=calls)]})
    return Command(goto="solve_original", update={"solution": reply.text, "calls": [*calls, reply.call]})


async def solve_original(state: Chain, runtime: Runtime[Context[Settings]]) -> State:
    context = runtime.context
    reply = await context.ask(
        [
            system(context.prompt("solve_original")),
            user(state["problem"]),
            assistant(state["solution"]),
            user(context.problem.text),
        ],
        sample=state["sample"],
    )
    return {"solutions": [reply.solution(after=state["calls"])]}


def build() -> StateGraph[State, Context]:
    # A subgraph lets each sample move on without waiting for the others.
    chain = StateGraph(Chain, context_schema=Context, output_schema=State)
    chain.add_node(new_problem)
    chain.add_node(solve_new)
    chain.add_node(solve_original)
    chain.add_edge(START, "new_problem")
    chain.add_edge("solve_original", END)

    graph = StateGraph(State, context_schema=Context)
    graph.add_node("chain", chain.compile())
    graph.add_conditional_edges(START, draw, ["chain"])
    graph.add_edge("chain", END)
    return graph


technique = simstud.Technique(
    build,
    Settings,
    prompts="paraphrase_replace",
    calls=lambda s: (3 * s.samples, 3 * s.samples),
    view="chain",
    steps=3,
)
