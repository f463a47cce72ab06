"""Effects in words for the log and the screen, where they need not be read again."""

from typing import Any

from tracker.engine.effects.scripts.names import FighterWords
from tracker.engine.effects.syntax import (
    STANDING,
    Grant,
)
from tracker.engine.zones.dialect import worth
from tracker.engine.zones.dialect.readback import ZonesWriter
from tracker.engine.zones.dialect.syntax import rewritten


def settled(ctx: Any, node: Any) -> Any:
    """With the skill level and whatever was chosen filled in, for the GM to read."""
    return rewritten(node, lambda one: worth.settled(ctx, one))


class PlainWriter(ZonesWriter):
    """For the log and the screen, where the wording need not be read again."""

    def __init__(self, lexicon: Any, me: str) -> None:
        super().__init__(lexicon)
        self.fighters = FighterWords({**ZonesWriter.fighters, "self": me})  # type: ignore[misc]

    def grant(self, node: Grant) -> str:
        if node.effect.trigger != STANDING or node.to.who != "self":
            return super().grant(node)
        said = "; ".join(map(self.operation, node.effect.operations))
        return said if node.lasts == "action" else said + self.lasting(node.lasts)
