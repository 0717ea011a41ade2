"""Dialogs that are safe to type into quickly.

Textual queues keys for a widget and acts on them later. Left to itself, it adds what is typed after
enter to the text submitted, and answers a second enter by closing the screen underneath.
"""

from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Input

Result = TypeVar("Result")


class Dialog(ModalScreen[Result | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "Cancel")]

    def on_mount(self) -> None:
        # Whoever awaits the mount may then pass on keys without losing any.
        self.set_focus(next(iter(self.query(Field)), None))

    def submit(self) -> None:
        """Enter was pressed in a field."""
        raise NotImplementedError

    def action_close(self, result: Result | None = None) -> None:
        if self.is_active:
            self.dismiss(result)


class Field(Input):
    def __init__(self, dialog: Dialog[Result], value: str = "", *, placeholder: str, id: str) -> None:
        super().__init__(value, placeholder=placeholder, id=id)
        self._dialog = dialog

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter" or not self._dialog.is_active:
            event.stop().prevent_default()
            if self._dialog.is_active:
                self._dialog.submit()
