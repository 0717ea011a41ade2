"""Verbalized sampling: list students' ways with their shares, then solve in that mix.

After Verbalized Sampling (arXiv 2510.01171). Every listed way gets a solution before any gets a second.
"""

from typing import Any, Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, Send
from pydantic import BaseModel, Field, field_validator

import simstud
from simstud import Context, State, system, user

MOST_WAYS = 8


class Settings(simstud.Settings):
    samples: int = Field(10, ge=1, description="Solutions to write")
    temperature: float = Field(0.7, ge=0, description="Sampling temperature")
    level: str = Field("undergraduate", description="The students' level")


class Way(BaseModel):
    name: str
    method: str
    percent: float = Field(ge=0, le=100)

    @field_validator("percent", mode="before")
    @classmethod
    def without_sign(cls, value: Any) -> Any:
        return value.rstrip("% ") if isinstance(value, str) else value


class Ways(BaseModel):
    # The bound stops a model that repeats itself; a longer list that does arrive is still read.
    ways: list[Way] = Field(json_schema_extra={"maxItems": MOST_WAYS})


class Seat(TypedDict):
    sample: int
    name: str
    method: str
    share: float
    calls: list[str]


def allot(shares: list[float], seats: int) -> list[int]:
    """One seat for each way that anyone uses, then each seat to the way furthest below its share."""
    ranked = sorted((n for n, share in enumerate(shares) if share), key=lambda n: -shares[n])
    given = ranked[:seats]
    while len(given) < seats:
        given.append(max(ranked, key=lambda n: shares[n] * seats - given.count(n)))
    return sorted(given)


async def list_ways(
    state: State, runtime: Runtime[Context[Settings]]
) -> Command[Literal["solve", "__end__"]]:
    context, settings = runtime.context, runtime.context.settings
    prompt = context.prompt("list_ways", problem=context.problem.text, level=settings.level, most=MOST_WAYS)
    reply = await context.ask([user(prompt)], temperature=settings.temperature, schema=Ways, sample=0)
    if reply.data is None or not reply.data.ways:
        failed = {**reply.solution(), "status": "unparsable" if reply.ok else reply.status}
        return Command(goto="__end__", update={"solutions": [failed]})
    ways = reply.data.ways
    total = sum(way.percent for way in ways)
    shares = [way.percent / total if total else 1 / len(ways) for way in ways]
    seats = [
        Seat(sample=sample, name=ways[n].name, method=ways[n].method, share=shares[n], calls=[reply.call])
        for sample, n in enumerate(allot(shares, settings.samples))
    ]
    return Command(goto=[Send("solve", seat) for seat in seats])


async def solve(state: Seat, runtime: Runtime[Context[Settings]]) -> State:
    context = runtime.context
    task = context.prompt("solve", problem=context.problem.text, name=state["name"], method=state["method"])
    reply = await context.ask(
        [system(context.prompt("student")), user(task)],
        temperature=context.settings.temperature,
        sample=state["sample"],
    )
    return {"solutions": [reply.solution(after=state["calls"], strategy=state["name"], share=state["share"])]}


def build() -> StateGraph[State, Context]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_node(list_ways)
    graph.add_node(solve)
    graph.add_edge(START, "list_ways")
    graph.add_edge("solve", END)
    return graph


technique = simstud.Technique(
    build, Settings, prompts="verbalized", calls=lambda s: (1 + s.samples, 1 + s.samples), steps=2
)
