"""Multiple solutions: ask for as many solutions as possible in one reply (Appendix B.4.1)."""

from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from pydantic import BaseModel, Field, field_validator, model_validator

import simstud
from simstud import Context, Reply, Solution, State, system, user


class Settings(simstud.Settings):
    temperature: float = Field(0.0, ge=0, description="Sampling temperature")


class Offer(BaseModel):
    solution: str
    answer: str = ""

    @model_validator(mode="before")
    @classmethod
    def from_text(cls, value: Any) -> Any:
        return {"solution": value} if isinstance(value, str) else value

    @field_validator("solution", mode="before")
    @classmethod
    def from_steps(cls, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) and all(type(s) is str for s in value) else value

    @field_validator("answer", mode="before")
    @classmethod
    def from_null(cls, value: Any) -> Any:
        return "" if value is None else value


class Offers(BaseModel):
    solutions: list[Offer]


def attempt(reply: Reply[Offers], offer: Offer) -> Solution:
    lines = [offer.solution.strip(), offer.answer.strip() and f"Answer: {offer.answer.strip()}"]
    solution = reply.solution("\n".join(line for line in lines if line))
    return solution if solution["text"] else {**solution, "status": "unparsable"}


async def list_solutions(state: State, runtime: Runtime[Context[Settings]]) -> State:
    context = runtime.context
    reply = await context.ask(
        [system(context.prompt("solutions")), user(context.problem.text)],
        temperature=context.settings.temperature,
        schema=Offers,
        sample=0,
    )
    if reply.data is None:
        return {"solutions": [reply.solution()]}
    if not reply.data.solutions:
        return {"solutions": [{**reply.solution(), "status": "unparsable"}]}
    return {"solutions": [attempt(reply, offer) for offer in reply.data.solutions]}


def build() -> StateGraph[State, Context]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_node(list_solutions)
    graph.add_edge(START, "list_solutions")
    graph.add_edge("list_solutions", END)
    return graph


technique = simstud.Technique(build, Settings, prompts="multi_solution", calls=lambda s: (1, 1))
