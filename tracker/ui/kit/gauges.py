"""Bars and pips. Each reads without colour too, by the weight of its strokes."""

from functools import lru_cache

from tracker.ui.kit.text import Line, Styled, fit


def bar(value: float, maximum: float, width: int, role: str) -> Line:
    """A thin bar in half cells, which is empty only at 0 and full only at the maximum."""
    halves = int(2 * width * min(value, maximum) / maximum) if maximum > 0 and value > 0 else 0
    halves = max(halves, 1) if value > 0 and width > 0 else halves
    filled = "━" * (halves // 2) + "╸" * (halves % 2)
    return [Styled(filled, role), Styled("─" * (width - len(filled)), "edge")]


@lru_cache(maxsize=512)
def meter(value: int, maximum: int, width: int, role: str, digits: int = 3) -> Line:
    """A bar and `35/42`, with the strokes of all meters that have as many `digits` in line."""
    numbers = [Styled(f"{value:>{digits}}"), Styled(f"/{maximum:<{digits}}", "dim")]
    room = width - len(numbers[0].text) - len(numbers[1].text) - 1
    return [*bar(value, maximum, room, role), Styled(" "), *numbers] if room > 1 else fit(numbers, width)


@lru_cache(maxsize=512)
def pips(value: int, maximum: int, role: str, most: int = 8) -> Line:
    """`●●○○`, or `● 9/12` when there would be more than `most` of them."""
    if max(value, maximum) > most:
        return [Styled("● ", role), Styled(str(value)), Styled(f"/{maximum}", "dim")]
    return [Styled("●" * value, role), Styled("○" * (maximum - value), "dim")]


def effect_mark(automatic: bool) -> Styled:
    """Before a sentence that the app runs, or before one that is the GM's to apply."""
    return Styled("*", "status") if automatic else Styled("!", "reminder")
