"""Tree of Thoughts: grow solutions one step at a time; each finished path is one (Appendix B.2.1).

The tree grows a level at a time. For each path, `grow` asks whether it has reached an answer, and
if not proposes next steps and removes duplicates. `select` then picks the paths that fit the caps.
"""

import json
import operator
from collections import Counter
from typing import Annotated, Any, Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command, Send
from pydantic import BaseModel, Field, model_validator

import simstud
from simstud import Context, Message, Reply, State, system, user


class Settings(simstud.Settings):
    depth: int = Field(6, ge=1, description="Most steps in a path")
    max_nodes: int = Field(300, ge=1, description="Most steps to explore, shared evenly among first steps")
    temperature: float = Field(0.0, ge=0, description="Temperature of proposing steps; the rest is at 0")


class Idea(BaseModel):
    explanation: str = ""
    equation: str

    @model_validator(mode="before")
    @classmethod
    def from_text(cls, value: Any) -> Any:
        return {"equation": value} if isinstance(value, str) else value


class Ideas(BaseModel):
    ideas: list[Idea]


class Verdict(BaseModel):
    explanation: str = ""
    answer: bool


Step = dict[str, str]
"""An `explanation` and an `equation`."""


class Path(TypedDict):
    id: str  # "2.1" is the first idea after the second first step; the root is ""
    steps: list[Step]
    calls: list[str]


class Growth(State, total=False):
    tree: Annotated[list[dict[str, str]], operator.add]
    proposed: Annotated[list[Path], operator.add]
    notes: Annotated[list[str], operator.add]


class Tree(Growth, total=False):
    level: int
    explored: list[str]


class Branch(Growth, total=False):
    path: Path
    ideas: list[Step]


def written(path: Path) -> str:
    steps = enumerate(path["steps"], 1)
    return "\n".join(f"Step {number}: {step['explanation']}\n{step['equation']}" for number, step in steps)


def shown(context: Context[Settings], path: Path) -> Message:
    return user(context.prompt("path", problem=context.problem.text, solution=written(path)))


def marked(path: Path, status: str) -> list[dict[str, str]]:
    return [{"id": path["id"], **path["steps"][-1], "status": status}] if path["steps"] else []


def after(path: Path, reply: Reply[Any]) -> Path:
    return {**path, "calls": [*path["calls"], reply.call]}


def fail(path: Path, reply: Reply[Any]) -> Command:
    attempt = reply.solution(written(path) or reply.text, after=path["calls"], path=path["id"])
    attempt["status"] = "unparsable" if reply.ok else reply.status
    return Command(goto=END, update={"solutions": [attempt], "tree": marked(path, "failed")})


async def propose(context: Context[Settings], path: Path, messages: list[Message]) -> Command:
    reply = await context.ask(
        messages, temperature=context.settings.temperature, schema=Ideas, branch=path["id"], sample=0
    )
    if reply.data is None or not reply.data.ideas:
        return fail(path, reply)
    ideas = [idea.model_dump() for idea in reply.data.ideas]
    update = {"ideas": ideas, "path": after(path, reply), "tree": marked(path, "expanded")}
    return Command(goto="remove_duplicates", update=update)


async def enter(state: Branch) -> Literal["first_steps", "check_finished"]:
    return "check_finished" if state["path"]["steps"] else "first_steps"


async def first_steps(
    state: Branch, runtime: Runtime[Context[Settings]]
) -> Command[Literal["remove_duplicates", "__end__"]]:
    context = runtime.context
    messages = [system(context.prompt("first_steps")), user(context.problem.text)]
    return await propose(context, state["path"], messages)


async def next_steps(
    state: Branch, runtime: Runtime[Context[Settings]]
) -> Command[Literal["remove_duplicates", "__end__"]]:
    context, path = runtime.context, state["path"]
    return await propose(context, path, [system(context.prompt("next_steps")), shown(context, path)])


async def check_finished(
    state: Branch, runtime: Runtime[Context[Settings]]
) -> Command[Literal["next_steps", "__end__"]]:
    context, path = runtime.context, state["path"]
    reply = await context.ask(
        [system(context.prompt("check_finished")), shown(context, path)],
        schema=Verdict,
        branch=path["id"],
        sample=0,
    )
    if reply.data is None:
        return fail(path, reply)
    if reply.data.answer:
        solution = reply.solution(written(path), after=path["calls"], path=path["id"])
        return Command(goto="__end__", update={"solutions": [solution], "tree": marked(path, "finished")})
    if len(path["steps"]) >= context.settings.depth:
        note = f"depth {context.settings.depth}"
        return Command(goto="__end__", update={"tree": marked(path, "capped"), "notes": [note]})
    return Command(goto="next_steps", update={"path": after(path, reply)})


async def remove_duplicates(state: Branch, runtime: Runtime[Context[Settings]]) -> Branch:
    context, path, ideas = runtime.context, state["path"], list(state["ideas"])
    kept, notes = state["ideas"], []
    if len(ideas) > 1:
        listing = json.dumps({"ideas": ideas}, ensure_ascii=False)
        reply = await context.ask(
            [system(context.prompt("remove_duplicates")), user(listing)],
            schema=Ideas,
            branch=path["id"],
            sample=0,
        )
        path = after(path, reply)
        if reply.data is None or not reply.data.ideas:
            notes = ["duplicate removal failed, so all ideas were kept"]
        else:
            kept = [idea.model_dump() for idea in reply.data.ideas]
    # The model may reword what it keeps; its wording then takes the place of the idea with that equation.
    places: list[int] = []
    for idea in kept:
        free = (n for n, other in enumerate(ideas) if other not in kept and same_equation(idea, other))
        place = ideas.index(idea) if idea in ideas else next(free, len(ideas))
        ideas[place : place + 1] = [idea]
        places.append(place)
    children = [
        Path(id=f"{path['id']}.{n + 1}".lstrip("."), steps=[*path["steps"], idea], calls=path["calls"])
        for n, idea in enumerate(ideas)
    ]
    dropped = [
        row for n, child in enumerate(children) if n not in places for row in marked(child, "duplicate")
    ]
    return {"proposed": [c for n, c in enumerate(children) if n in places], "tree": dropped, "notes": notes}


def same_equation(one: Step, other: Step) -> bool:
    return "".join(one["equation"].split()) == "".join(other["equation"].split())


def within_cap(paths: list[Path], explored: list[str], settings: Settings) -> list[Path]:
    """The paths of one level that fit `max_nodes`, leaving each of them room to reach the full depth."""
    if not explored:
        return paths[: max(1, settings.max_nodes // settings.depth)]
    spent = Counter(id.partition(".")[0] for id in explored)
    share = settings.max_nodes // len(spent)
    chosen: list[Path] = []
    for first, used in spent.items():
        own = [path for path in paths if path["id"].partition(".")[0] == first]
        if own and used < share:
            # Every parent's first idea goes before any parent's second.
            parents = [path["id"].rpartition(".")[0] for path in own]
            order = sorted(range(len(own)), key=lambda n: parents[:n].count(parents[n]))
            room = max(1, (share - used) // (settings.depth - len(own[0]["steps"]) + 1))
            chosen += [own[n] for n in sorted(order[:room])]
    return chosen


async def plant(state: Tree) -> list[Send]:
    return [Send("grow", Branch(path=Path(id="", steps=[], calls=[])))]


async def select(state: Tree, runtime: Runtime[Context[Settings]]) -> Command[Literal["grow", "__end__"]]:
    settings, level, explored = runtime.context.settings, state.get("level", 0) + 1, state.get("explored", [])
    paths = [path for path in state["proposed"] if len(path["steps"]) == level]
    chosen = within_cap(paths, explored, settings)
    cut = [row for path in paths if path not in chosen for row in marked(path, "capped")]
    notes = [f"max_nodes {settings.max_nodes}"] if cut else []
    update = Tree(level=level, explored=[*explored, *(p["id"] for p in chosen)], tree=cut, notes=notes)
    if reasons := sorted({*state["notes"], *notes}):
        update["capped"] = "; ".join(reasons)
    return Command(goto=[Send("grow", Branch(path=path)) for path in chosen], update=update)


def build() -> StateGraph[Tree, Context]:
    grow = StateGraph(Branch, context_schema=Context, output_schema=Growth)
    grow.add_node(first_steps)
    grow.add_node(check_finished)
    grow.add_node(next_steps)
    grow.add_node(remove_duplicates)
    grow.add_conditional_edges(START, enter)
    grow.add_edge("remove_duplicates", END)

    graph = StateGraph(Tree, context_schema=Context)
    graph.add_node("grow", grow.compile())
    graph.add_node(select)
    graph.add_conditional_edges(START, plant, ["grow"])
    graph.add_edge("grow", "select")
    return graph


technique = simstud.Technique(
    build,
    Settings,
    prompts="tot",
    calls=lambda s: (2, 2 + 3 * s.max_nodes),
    view="tree",
    keep=("tree",),
    steps=lambda s: 3 * s.depth,
)
