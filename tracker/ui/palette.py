"""What each role looks like, in whichever of Textual's themes is chosen."""

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

#: The colours that carry meaning keep it in every theme: on a dark ground, and on a light one.
_MEANINGS = {
    "party": ("#7dcfff", "#0b5cad"),
    "enemies": ("#ff9eb5", "#a3195b"),
    "entry": ("#d2b8ff", "#6639ba"),
    "hp": ("#ff6b6b", "#c62828"),
    "stagger": ("#f2e55c", "#7d7000"),
    "light": ("#ffc145", "#9a5b00"),
    "mp": ("#7aa2ff", "#2a4fd0"),
    "attack": ("#ffa066", "#b04300"),
    "defense": ("#6cb6ff", "#0b63c5"),
    "positive": ("#7ee08a", "#17752f"),
    "negative": ("#ff6b6b", "#c62828"),
    "good": ("#7ee08a", "#17752f"),
    "alert": ("#ff7b72", "#c0182b"),
    "status": ("#6fdcc8", "#00695f"),
    "reminder": ("#ffd580", "#8a5300"),
    "note": ("#c3cfe0", "#44506a"),
}
_BOLD = ("alert", "strong", "title", "heading", "key", "ask")
_ITALIC = ("note", "reminder")


class Palette:
    def __init__(self, theme: Theme) -> None:
        self._styles: dict[str, Style] = {}
        self._roles = _terminal_roles(theme.dark) if theme.ansi else _roles(theme)
        for role, pair in _MEANINGS.items():
            self._roles[role] = Style(color=pair[not theme.dark])
        for role in (*_BOLD, *_ITALIC):
            emphasis = Style(bold=True) if role in _BOLD else Style(italic=True)
            self._roles[role] = self._roles.get(role, Style()) + emphasis
        self._roles["qr"] = Style(color="#000000", bgcolor="#ffffff")  # as a camera expects it
        self._roles["cursor"] = Style(reverse=True)
        self._roles["struck"] = self._roles["dim"] + Style(strike=True, bold=False)

    def style(self, roles: str) -> Style:
        if roles not in self._styles:
            self._styles[roles] = Style.chain(*(self._roles[role] for role in ("ground", *roles.split())))
        return self._styles[roles]


def _roles(theme: Theme) -> dict[str, Style]:
    ground = Color.parse(theme.background or ("#121212" if theme.dark else "#efefef"))
    run = Color.parse(theme.foreground) if theme.foreground else ground.inverse
    # A theme's own colours are often too faint for text, so they are drawn toward the foreground.
    primary = Color.parse(theme.primary).blend(run, 0.35)
    accent = Color.parse(theme.accent or theme.primary).blend(run, 0.1 if theme.dark else 0.5)
    colors = {"dim": ground.blend(run, 0.66), "edge": ground.blend(run, 0.32)}
    colors |= {"title": run, "heading": primary, "key": accent, "ask": accent}
    return {role: Style(color=color.rich_color) for role, color in colors.items()} | {
        "ground": Style(color=run.rich_color, bgcolor=ground.rich_color),
        "raised": Style(bgcolor=ground.blend(run, 0.1).rich_color),
        "chosen": Style(bgcolor=ground.blend(primary, 0.2).rich_color),
    }


def _terminal_roles(dark: bool) -> dict[str, Style]:
    """For the themes that leave the colours to the terminal."""
    accent, faint = Style(color="yellow" if dark else "magenta"), Style(color="bright_black")
    return {
        "ground": Style(color="default", bgcolor="default"),
        "dim": Style(dim=True),
        "edge": faint,
        "heading": Style(color="blue"),
        "key": accent,
        "ask": accent,
        "raised": Style(),
        "chosen": Style(bold=True),
    }
