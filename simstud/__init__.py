"""Does a language model solve a math problem the way real students do?

The names here are the public API. Each is imported on first use, which keeps start-up quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from simstud.errors import InputError as InputError
    from simstud.errors import RunUnfinished as RunUnfinished
    from simstud.errors import SimstudError as SimstudError
    from simstud.labelling.verdicts import Label as Label
    from simstud.labelling.verdicts import Work as Work
    from simstud.problems.load import load_problems as load_problems
    from simstud.problems.schema import Example as Example
    from simstud.problems.schema import Problem as Problem
    from simstud.problems.schema import Strategy as Strategy
    from simstud.runs.api import arun as arun
    from simstud.runs.api import estimate as estimate
    from simstud.runs.api import resume as resume
    from simstud.runs.api import run as run
    from simstud.runs.progress import Watcher as Watcher
    from simstud.runs.reading import Run as Run
    from simstud.runs.reading import load_run as load_run
    from simstud.runs.status import run_status as run_status
    from simstud.technique.context import Context as Context
    from simstud.technique.context import Message as Message
    from simstud.technique.context import Reply as Reply
    from simstud.technique.context import assistant as assistant
    from simstud.technique.context import system as system
    from simstud.technique.context import user as user
    from simstud.technique.definition import Settings as Settings
    from simstud.technique.definition import Solution as Solution
    from simstud.technique.definition import State as State
    from simstud.technique.definition import Technique as Technique

_MODULES = {
    "errors": ("InputError", "RunUnfinished", "SimstudError"),
    "labelling.verdicts": ("Label", "Work"),
    "problems.load": ("load_problems",),
    "problems.schema": ("Example", "Problem", "Strategy"),
    "runs.api": ("arun", "estimate", "resume", "run"),
    "runs.progress": ("Watcher",),
    "runs.reading": ("Run", "load_run"),
    "runs.status": ("run_status",),
    "technique.context": ("Context", "Message", "Reply", "assistant", "system", "user"),
    "technique.definition": ("Settings", "Solution", "State", "Technique"),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'simstud' has no attribute {name!r}")
    return getattr(import_module(f"simstud.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
