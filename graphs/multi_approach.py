"""Multiple approaches: list methods for the topic, then apply each to the problem (Appendix B.4.2).

The list is made without sight of the problem. Each method's own example is shown before it is applied.
"""

from typing import Any, Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, Send
from pydantic import AliasChoices, BaseModel, Field, field_validator

import simstud
from simstud import Context, State, assistant, system, user


class Settings(simstud.Settings):
    temperature: float = Field(0.0, ge=0, description="Sampling temperature")
    topic: str | None = Field(None, min_length=1, description="Replaces each problem's own topic")
    max_approaches: int = Field(30, ge=1, description="Most approaches to apply")


class Approach(BaseModel):
    name: str
    explanation: str
    example_problem: str = Field(validation_alias=AliasChoices("example_problem", "example problem"))
    solution: str
    answer: str = ""

    @field_validator("solution", mode="before")
    @classmethod
    def from_steps(cls, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) and all(type(s) is str for s in value) else value


class Approaches(BaseModel):
    approaches: list[Approach]


class Task(TypedDict):
    sample: int
    approach: dict[str, str]
    calls: list[str]


async def list_approaches(
    state: State, runtime: Runtime[Context[Settings]]
) -> Command[Literal["apply", "__end__"]]:
    context, settings = runtime.context, runtime.context.settings
    reply = await context.ask(
        [user(context.prompt("list_approaches", topic=settings.topic or context.problem.topic))],
        temperature=settings.temperature,
        schema=Approaches,
        sample=0,
    )
    if reply.data is None or not reply.data.approaches:
        failed = {**reply.solution(), "status": "unparsable" if reply.ok else reply.status}
        return Command(goto="__end__", update={"solutions": [failed]})
    listed, most = reply.data.approaches, settings.max_approaches
    return Command(
        goto=[
            Send("apply", Task(sample=sample, approach=approach.model_dump(), calls=[reply.call]))
            for sample, approach in enumerate(listed[:most])
        ],
        update={"capped": f"max_approaches {most} of {len(listed)} listed"} if len(listed) > most else {},
    )


async def apply(state: Task, runtime: Runtime[Context[Settings]]) -> State:
    context, approach = runtime.context, state["approach"]
    answer = f"\nAnswer: {approach['answer']}" if approach["answer"] else ""
    reply = await context.ask(
        [
            system(context.prompt("apply", name=approach["name"], explanation=approach["explanation"])),
            user(approach["example_problem"]),
            assistant(approach["solution"] + answer),
            user(context.problem.text),
        ],
        temperature=context.settings.temperature,
        sample=state["sample"],
    )
    return {"solutions": [reply.solution(after=state["calls"], approach=approach["name"])]}


def build() -> StateGraph[State, Context]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_node(list_approaches)
    graph.add_node(apply)
    graph.add_edge(START, "list_approaches")
    graph.add_edge("apply", END)
    return graph


technique = simstud.Technique(
    build,
    Settings,
    prompts="multi_approach",
    calls=lambda s: (2, 1 + s.max_approaches),
    needs=lambda s: () if s.topic else ("topic",),
    steps=2,
)
