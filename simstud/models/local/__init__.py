"""Local weights behind LangChain's chat interface. Importing this package imports no torch."""

from simstud.models.local.chat import LocalChatModel
from simstud.models.local.devices import gpu_has_room
from simstud.models.local.hub import check_model

__all__ = ["LocalChatModel", "check_model", "gpu_has_room"]
