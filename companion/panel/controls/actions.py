"""Actions as the lines of a menu, each asking for its numbers or for one of its choices."""

from collections.abc import Iterable
from functools import partial

from ...games.display.views import Action, View
from .dialog import Dialog, Result, Script


def offered(view: View, actions: Iterable[Action], depth: int = 0) -> list[tuple[str, Script]]:
    return [(action.label, partial(_perform, view, action, depth)) for action in actions]


def _perform(view: View, action: Action, depth: int, dialog: Dialog) -> Result:
    if not action.question:
        return action.filled(
            {each.key: dialog.number(f"{view.active}.{each.key}", each.label, each) for each in action.fields}
        )
    options = offered(view, action.choices, depth + 1)
    if not action.by_hand and (not action.choices or action.commands != action.choices[0].commands):
        # No card is likelier than another, so NEXT must not take one.
        options.insert(0, ("Cancel", lambda _: ()))
    return dialog.pick(f"choice {depth}", action.question, options, any_card=action.any_card)(dialog)
