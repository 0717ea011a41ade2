"""Settings that a server refuses, and what is sent instead."""

import re
from collections.abc import Callable
from typing import Any

from simstud.models.backends import UNTRUNCATED
from simstud.models.faults import Fault

_SCHEMA = re.compile(r"response_format|json[_ ]schema|structured output|guided[_ ]|grammar", re.IGNORECASE)
_LIMITS = ("max_tokens", "max_completion_tokens")


class Concessions:
    """Temperatures are refused one by one, since a reasoning model may still accept 1."""

    def __init__(self, model: str, refused: list[str], notify: Callable[[str], None]) -> None:
        self.model = model
        self.refused = refused
        self._notify = notify

    def apply(self, settings: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in settings.items() if _entry(name, value) not in self.refused}

    def learn(self, fault: Fault, sent: dict[str, Any]) -> bool:
        """Give up the setting that a fault blames. Returns whether the request is worth sending again."""
        if fault.kind != "rejected" and fault.status not in (500, 501):
            return False
        if self.apply(sent) != sent:
            return True  # another request has already learned it
        # A server's own failure may quote the request without blaming any of it.
        if fault.kind != "rejected" and not re.search("support|implement", fault.message, re.IGNORECASE):
            return False
        # Validation errors may echo the whole request after naming the field at fault.
        message = re.split(r"""['"]input['"]\s*:\s*\{""", fault.message)[0]
        named = [name for name in (*UNTRUNCATED, *_LIMITS, "temperature", "seed") if name in sent]
        named = [name for name in named if re.search(rf"\b{name}\b", message)]
        if "response_format" in sent and _SCHEMA.search(message):
            named.append("response_format")
        if not all(name in sent for name in _LIMITS):
            named = [name for name in named if name not in _LIMITS]  # never run without a limit
        if not named:
            return False
        name = named[0]
        self.refused.append(_entry(name, sent[name]))
        self._notify(f"{self.model} {_consequence(name, sent[name])}")
        return True


def _entry(name: str, value: Any) -> str:
    return f"temperature={value:g}" if name == "temperature" else name


def _consequence(name: str, value: Any) -> str:
    if name == "temperature":
        return f"refuses temperature {value:g}, so those calls use its default, and their rows say so."
    if name == "response_format":
        return "refuses JSON schemas, so JSON is asked for in the prompt alone."
    if name == "seed":
        return "refuses a seed, so its samples cannot be drawn again."
    if name in _LIMITS:
        return f"refuses {name}, so the token limit is sent under its other name."
    return f"refuses {name}, so the server's own default for it applies."
