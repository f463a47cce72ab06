"""One menu of all that a fighter can do now, from its legal actions. It then asks for targets."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tracker.engine.core.command import Command
from tracker.engine.core.legal import NOT_YOUR_TURN, TARGET, LegalAction
from tracker.engine.core.params import Choice, Depends, Param, Someone, Text, unquote
from tracker.engine.core.prompter import Prompter
from tracker.engine.core.state import Option
from tracker.engine.core.view import FighterView, OptionView
from tracker.ui.fight.actions import PartialCommand
from tracker.ui.fight.asking import Asking
from tracker.ui.fight.frame import Targeting, name_of
from tracker.ui.fight.prompts import menu
from tracker.ui.kit.blocks import Block, joining, pane
from tracker.ui.kit.text import Styled, Textlike, wrap

_MAX_ABOUT_ROWS = 3
_NOT_ASKED = Text(ask="", optional=True)
#: These actions bear the name of a card that is declared already, which alone would not say what they do.
_CHANGES = {"unplay": "Take back", "retarget": "Aim anew"}


class ActionMenu(Asking):
    """Each attack, spell or card has a row. The rest go by kind, where one of several opens a list."""

    def __init__(
        self,
        fighter: FighterView,
        prompter: Prompter,
        digits: Sequence[str],
        others: Mapping[str, PartialCommand],
        complete: Callable[[PartialCommand], object],
    ) -> None:
        """Its hand comes first, with the `digits` that the board gives it; and `others` last, by label.

        One of those that is chosen goes to `complete`, whose prompt takes over.
        """
        self._fighter, self._others, self._complete = fighter, others, complete
        hand = dict(enumerate(fighter.sheet().hand))
        own: dict[int, LegalAction] = {}
        kinds: dict[str, list[LegalAction]] = {}
        for action in prompter.actions(fighter):
            at = next((at for at, held in hand.items() if at not in own and _uses(action, held)), None)
            if at is None:
                kinds.setdefault(action.kind, []).append(action)
            else:
                own[at] = action
        self._groups = [[own[at]] for at in sorted(own)]
        self._groups += sorted(kinds.values(), key=lambda group: all(map(_obstacle, group)))
        # A digit that a card has left unused is not given to something else.
        last = max((int(digit) or 10 for digit in digits if digit), default=0)
        self._digits = [*(digits[at] for at in sorted(own)), *map(str, range(last + 1, 10))]
        params = (
            Choice(name="ACTION", ask="Do what?", among=lambda _: self._rows()),
            Depends(name="WHICH", ask="Which?", on=self._variant),
            Depends(name="TARGET", ask="At whom?", on=self._target),
        )
        command = Command(fighter.name, "", params, lambda *_: None)
        super().__init__(PartialCommand(""), prompter, None, command)

    @property
    def whole(self) -> str | None:
        if self.param:
            return None
        targets = self.values[2] or []
        return self._chosen(self.values).line(targets if isinstance(targets, list) else [targets])

    def targeting(self, prompter: Prompter) -> Targeting:
        targeting = super().targeting(prompter)
        if not isinstance(self.param, Someone):
            return targeting._replace(actor=None)
        action = self._chosen(self.values)
        choice = action.entry[1] if action.entry else ""
        return targeting._replace(command=action.words[0], actor=self._fighter.id, choice=choice)

    def draw(self, prompter: Prompter, width: int) -> Textlike:
        if isinstance(self.param, Someone) or self.entry.text or not self._options():
            return super().draw(prompter, width)
        return [self._so_far(prompter), Styled(self.param.ask if self.param else "", "ask")]

    def menu(self, prompter: Prompter, width: int, height: int) -> Block:
        """Under the options, what the one at the cursor does. It keeps its height as the cursor moves."""
        options = [OptionView(one.id, one.label, one.detail) for one in self._options()]
        if isinstance(self.param, Someone) or not options:
            return []
        listed = menu(name_of(self._fighter), self._keys(), options, self.cursor, (width, height))
        about = [wrap(Styled(self._about(one.id, prompter), "note"), width - 4) for one in options]
        tall = min(max(map(len, about)), _MAX_ABOUT_ROWS)
        under = pane("", about[self.cursor], width, tall + 2, edge="ask")
        return listed[:-1] + joining(listed[-1:]) + under[1:]

    def _about(self, id: str, prompter: Prompter) -> str:
        if id in self._others:
            return prompter.battle.system.commands[self._others[id].command].help
        group = self._groups[int(self.values[0] if self.values else id)]
        meant = group[int(id)] if self.values else group[0] if len(group) == 1 else None
        return " · ".join(meant.detail.splitlines()) if meant else ", ".join(one.name for one in group)

    def _answer(self, words: str, prompter: Prompter) -> None:
        if not self.values and unquote(words) in self._others:
            self._complete(self._others[unquote(words)])
        else:
            super()._answer(words, prompter)

    def _keys(self) -> list[str]:
        usual = super()._keys()
        if self.values or self.entry.text:
            return usual
        return [*self._digits, *[""] * len(usual)][: len(usual)]

    def _fits_inline(self, width: int) -> bool:
        return False

    def _offered(self, param: Param, prompter: Prompter) -> list[Option]:
        """The actions are the prompter's already."""
        if isinstance(param, Someone):
            return super()._offered(param, prompter)
        return param.offer(prompter.battle, self.values)

    def _so_far(self, prompter: Prompter) -> Textlike:
        chosen = [" · ", Styled(_label(self._chosen(self.values)), "entry")] if len(self.values) > 1 else None
        return [name_of(self._fighter), chosen, Styled(": ", "dim")]

    def _rows(self) -> list[Option]:
        return [*map(self._row, range(len(self._groups))), *(Option(label, label) for label in self._others)]

    def _row(self, at: int) -> Option:
        group = self._groups[at]
        if len(group) == 1:
            return _option(at, group[0])
        return Option(
            str(at),
            f"{_CHANGES.get(group[0].kind) or group[0].kind.capitalize()} ›",
            _obstacle(group[0]) if all(map(_obstacle, group)) else "",
        )

    def _chosen(self, values: Sequence[Any]) -> LegalAction:
        return self._groups[int(values[0])][int(values[1] or 0)]

    def _variant(self, _: object, group: str) -> Param:
        options = [_option(at, action) for at, action in enumerate(self._groups[int(group)])]
        return (
            Choice(name="WHICH", ask="Which?", among=lambda *_: options) if len(options) > 1 else _NOT_ASKED
        )

    def _target(self, _: object, *values: Any) -> Param:
        action = self._chosen(values)
        if TARGET not in action.words:
            return _NOT_ASKED
        return Someone(ask="At whom?", several=action.max_targets > 1, among=lambda *_: action.targets)


def _uses(action: LegalAction, held: Any) -> bool:
    """Whether it plays that card or ability. Percent's plain attack has no id."""
    if not held.id:
        return action.kind == "attack"
    table, id = action.entry or ("", "")
    return action.kind not in _CHANGES and id == held.id and table == getattr(held, "table", table)


def _obstacle(action: LegalAction) -> str:
    """The GM's commands work out of turn."""
    reason = action.blocked_by
    return "" if reason is None or reason.kind == NOT_YOUR_TURN.kind else reason.brief or "not now"


def _label(action: LegalAction) -> str:
    return f"{_CHANGES[action.kind]}: {action.name}" if action.kind in _CHANGES else action.name


def _option(at: int, action: LegalAction) -> Option:
    return Option(str(at), _label(action), f"× {_obstacle(action)}" if _obstacle(action) else action.cost)
