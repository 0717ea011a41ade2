"""Multi-agent debate: teachers take turns to critique and propose solutions (Appendix B.3).

Each agent has its own view of the conversation: its turns are the assistant's and everyone
else's are the user's. Every turn is a candidate solution.
"""

from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from pydantic import Field, field_validator

import simstud
from simstud import Context, Message, Solution, State, assistant, system, user


class Agent(simstud.Settings):
    name: str = Field(min_length=1)
    persona: str = Field(default="", description="Added to this agent's system prompt")
    model: str | None = Field(default=None, description="A model to ask instead of the row's own")
    temperature: float | None = Field(default=None, ge=0, description="Replaces the debate's temperature")


class Settings(simstud.Settings):
    samples: int = Field(10, ge=1, description="Turns in all")
    temperature: float = Field(0.0, ge=0, description="Temperature of agents that set none")
    agents: list[Agent] = Field(
        [Agent(name="Teacher A"), Agent(name="Teacher B")],
        min_length=1,
        description="Speakers in order, each with a name, persona, model and temperature",
    )

    @field_validator("agents")
    @classmethod
    def named_apart(cls, agents: list[Agent]) -> list[Agent]:
        if len({agent.name for agent in agents}) < len(agents):
            raise ValueError("give each agent a name of its own")
        return agents


def view(context: Context[Settings], agent: Agent, turns: list[Solution]) -> list[Message]:
    """The conversation as one agent sees it. Roles alternate, as some chat templates require."""
    said: list[str] = []
    heard: list[list[str]] = [[]]
    for turn in turns:
        speaker = turn["meta"]["agent"]
        if speaker == agent.name:
            said.append(turn["text"])
            heard.append([])
        else:
            heard[-1].append(
                f"{speaker}: {turn['text']}" if len(context.settings.agents) > 2 else turn["text"]
            )
    messages = [
        system(context.prompt("rules", name=agent.name, persona=agent.persona)),
        user(context.prompt("priming_question")),
        assistant(context.prompt("priming_reply")),
        user(context.prompt("opening", problem=context.problem.text, heard="\n\n".join(heard[0]))),
    ]
    for own, others in zip(said, heard[1:], strict=True):
        messages += [assistant(own), user("\n\n".join(others) or context.prompt("again"))]
    return messages


async def speak(state: State, runtime: Runtime[Context[Settings]]) -> State:
    context, turn = runtime.context, len(state["solutions"])
    agent = context.settings.agents[turn % len(context.settings.agents)]
    reply = await context.ask(
        view(context, agent, [spoken for spoken in state["solutions"] if spoken["status"] == "ok"]),
        temperature=context.settings.temperature if agent.temperature is None else agent.temperature,
        sample=turn,
        agent=agent.name,
        model=agent.model,
    )
    return {"solutions": [reply.solution(agent=agent.name, turn=turn + 1)]}


async def next_turn(state: State, runtime: Runtime[Context[Settings]]) -> Literal["speak", "__end__"]:
    return "speak" if len(state["solutions"]) < runtime.context.settings.samples else "__end__"


def build() -> StateGraph[State, Context]:
    graph = StateGraph(State, context_schema=Context)
    graph.add_node(speak)
    graph.add_edge(START, "speak")
    graph.add_conditional_edges("speak", next_turn)
    return graph


technique = simstud.Technique(
    build,
    Settings,
    prompts="debate",
    calls=lambda s: (s.samples, s.samples),
    view="debate",
    steps=lambda s: s.samples,
)
