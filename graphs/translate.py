"""Translate: solve the problem in another language, then the original the same way (Appendix B.2.3).

Each language has one chain: translate and adapt, solve, translate the solution back, solve the original.
"""

from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, Send
from pydantic import Field, field_validator

import simstud
from simstud import Context, Reply, Solution, State, assistant, system, user

CULTURES = {
    "Spanish": "Latin American",
    "French": "French",
    "German": "German",
    "Russian": "Russian",
    "Chinese": "Chinese",
    "Japanese": "Japanese",
    "Arabic": "Arab",
    "Czech": "Czech",
    "Hindi": "Indian",
    "Icelandic": "Icelandic",
    "Ukrainian": "Ukrainian",
}


class Settings(simstud.Settings):
    samples: int = Field(len(CULTURES), ge=1, description="Languages to use, 11 at most")
    temperature: float = Field(1.0, ge=0, description="Temperature of the translation; the rest is at 0")

    @field_validator("samples")
    @classmethod
    def one_for_each_language(cls, samples: int) -> int:
        return min(samples, len(CULTURES))


class Chain(State, total=False):
    sample: int
    language: str
    calls: list[str]
    problem: str
    solution: str


def attempt(state: Chain, reply: Reply) -> Solution:
    return reply.solution(after=state["calls"], language=state["language"])


def advance(state: Chain, reply: Reply, save_as: str, goto: str) -> Command:
    """Pass a reply down the chain, or end the chain as a failed attempt."""
    if not reply.ok:
        return Command(goto=END, update={"solutions": [attempt(state, reply)]})
    return Command(goto=goto, update={save_as: reply.text, "calls": [*state["calls"], reply.call]})


async def draw(state: State, runtime: Runtime[Context[Settings]]) -> list[Send]:
    languages = list(CULTURES)[: runtime.context.settings.samples]
    return [Send("chain", Chain(sample=n, language=name, calls=[])) for n, name in enumerate(languages)]


async def translate(
    state: Chain, runtime: Runtime[Context[Settings]]
) -> Command[Literal["solve_translated", "__end__"]]:
    context, language = runtime.context, state["language"]
    prompt = context.prompt(
        "translate", language=language, culture=CULTURES[language], problem=context.problem.text
    )
    reply = await context.ask(
        [user(prompt)], temperature=context.settings.temperature, sample=state["sample"]
    )
    return advance(state, reply, save_as="problem", goto="solve_translated")


async def solve_translated(
    state: Chain, runtime: Runtime[Context[Settings]]
) -> Command[Literal["translate_back", "__end__"]]:
    context = runtime.context
    prompt = context.prompt(f"solve/{state['language'].lower()}")
    reply = await context.ask([system(prompt), user(state["problem"])], sample=state["sample"])
    return advance(state, reply, save_as="solution", goto="translate_back")


async def translate_back(
    state: Chain, runtime: Runtime[Context[Settings]]
) -> Command[Literal["solve_original", "__end__"]]:
    context = runtime.context
    prompt = context.prompt("translate_back", solution=state["solution"])
    reply = await context.ask([user(prompt)], sample=state["sample"])
    return advance(state, reply, save_as="solution", goto="solve_original")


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
    return {"solutions": [attempt(state, reply)]}


def build() -> StateGraph[State, Context]:
    # A subgraph lets each language move on without waiting for the others.
    chain = StateGraph(Chain, context_schema=Context, output_schema=State)
    chain.add_node(translate)
    chain.add_node(solve_translated)
    chain.add_node(translate_back)
    chain.add_node(solve_original)
    chain.add_edge(START, "translate")
    chain.add_edge("solve_original", END)

    graph = StateGraph(State, context_schema=Context)
    graph.add_node("chain", chain.compile())
    graph.add_conditional_edges(START, draw, ["chain"])
    graph.add_edge("chain", END)
    return graph


technique = simstud.Technique(
    build,
    Settings,
    prompts="translate",
    calls=lambda s: (4 * s.samples, 4 * s.samples),
    view="chain",
    steps=4,
)
