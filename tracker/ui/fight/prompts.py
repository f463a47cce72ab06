"""What the prompt line can be busy with. While it is, the hotkeys are off."""

from collections.abc import Iterable, Sequence

from tracker.engine.core.prompter import Prompter
from tracker.engine.core.view import OptionView
from tracker.ui.fight.frame import Targeting
from tracker.ui.kit.blocks import Block, beyond, pane, window
from tracker.ui.kit.listing import chosen
from tracker.ui.kit.page import Hint
from tracker.ui.kit.text import Line, Styled, Textlike, cells, fit, line, tappable, tint, width_of
from tracker.ui.kit.text_input import TextInput

_MAX_MENU_ROWS = 9


class Prompt:
    entry: TextInput

    def press(self, key: str, prompter: Prompter) -> str | None:
        """The command, once it is whole. Raises Refusal for an answer that will not do."""
        raise NotImplementedError

    def draw(self, prompter: Prompter, width: int) -> Textlike:
        raise NotImplementedError

    def hints(self) -> Iterable[Hint]:
        raise NotImplementedError

    def typing(self) -> TextInput | None:
        """None while letters stand for fighters."""
        return self.entry

    def menu(self, prompter: Prompter, width: int, height: int) -> Block:
        """Drawn over the foot of the board."""
        return []

    def targeting(self, prompter: Prompter) -> Targeting | None:
        return None

    def tap(self, verb: str, what: str, prompter: Prompter) -> str | None:
        return None


def inline(keys: Sequence[str], options: Sequence[OptionView], cursor: int, width: int) -> Line:
    """Options along one line. If they do not all fit, those around the cursor do."""

    def drawn(at: int, detailed: bool) -> Line:
        option, on = options[at], at == cursor
        detail = Styled(f" ({option.text})", "dim") if option.text and detailed else None
        runs = line(Styled("▸" * on + keys[at], "key"), " " if keys[at] else None, option.name, detail)
        return [*tappable(tint(runs, "chosen") if on else runs, "option", at), Styled("  ")]

    near = range(max(0, cursor - width // 6), min(len(options), cursor + width // 6 + 1))
    if len(near) == len(options) and sum(width_of(drawn(at, True)) for at in near) <= width + 2:
        return line(drawn(at, True) for at in near)[:-1]
    parts = {at: drawn(at, at == cursor) for at in near}
    room, first, last = width - len(f"‹{len(options)} {len(options)}›"), near.start, near.stop
    while last - first > 1 and sum(width_of(parts[at]) for at in range(first, last)) > room:
        first, last = (first, last - 1) if last - 1 > cursor else (first + 1, last)
    before = Styled(f"‹{first} ", "dim") if first else None
    after = Styled(f"{len(options) - last}›", "dim") if last < len(options) else None
    return line(before, (parts[at] for at in range(first, last)), after)


def menu(
    title: Textlike, keys: Sequence[str], options: Sequence[OptionView], cursor: int, size: Sequence[int]
) -> Block:
    """Options in a pane, in as many columns as fit."""
    width, height = size
    label = min(max(cells(option.name) for option in options), width // 2)
    wanted = 7 + label + max(cells(option.text) + 2 if option.text else 0 for option in options)
    tall = max(1, min(_MAX_MENU_ROWS, height // 2 - 2))
    if len(options) > tall and (width - 4) // wanted < 2:
        # With its details not lined up, there may be room for a second column.
        narrow = 5 + max(cells(f"{option.name}  {option.text}".rstrip()) for option in options)
        label, wanted = (0, narrow) if 2 * narrow <= width - 4 else (label, wanted)
    columns = max(1, min((width - 4) // wanted, -(-len(options) // tall)))
    tall = min(tall, -(-len(options) // columns))
    shown = window(len(options), tall * columns, cursor)
    rows: list[Line] = [[] for _ in range(tall)]
    for at in shown:
        words: list[Textlike] = [
            Styled(f"{keys[at]:<2}", "key"),
            fit(options[at].name, label) if label else Styled(options[at].name),
            Styled(f"  {options[at].text}", "dim"),
        ]
        cell = chosen(words if options[at].text else words[:2], (width - 4) // columns, at == cursor)
        rows[(at - shown.start) % tall] += tappable(cell, "option", at)
    return pane(title, rows, width, tall + 2, foot=beyond(shown, len(options)), edge="ask")
