"""Views as HTML. Everything in a template is escaped."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tracker.engine.core.view import Told, View
from tracker.seat import SeatAction
from tracker.storage.seating import Seating
from tracker.web import arranging

#: By a fighter's name, the token of its portrait.
Portraits = Mapping[str, str]
_SEAT_LOG_LINES, _SCREEN_LOG_LINES = 60, 4

_templates = Environment(
    loader=PackageLoader("tracker.web"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"told": arranging.told, "initials": arranging.initials, "stage": arranging.stage}
_templates.filters |= {"bouts": arranging.bouts, "first": lambda items: next(iter(items), None)}


def compile_templates() -> None:
    """As the table opens, so that the first phone to arrive costs the GM no key."""
    for name in _templates.list_templates():
        _templates.get_template(name)


def document(page: str) -> str:
    """What the browser loads once. page.js then keeps the page inside it up to date."""
    return _draw("document", page=Markup(page))


def waiting() -> str:
    return _draw("waiting")


def lobby(view: View[Any], portraits: Portraits, taken: Collection[str], locked: bool) -> str:
    return _draw("lobby", view=view, portraits=portraits, taken=taken, locked=locked)


def screen(view: View[Any], portraits: Portraits) -> str:
    return _draw("screen", view=view, portraits=portraits, log=_log(view, _SCREEN_LOG_LINES))


def seat(
    view: View[Any], portraits: Portraits, offers: Sequence[SeatAction], moment: str, seating: Seating
) -> str:
    me = view.by_id[view.seat or ""]
    return _draw(
        "seat",
        view=view,
        portraits=portraits,
        me=me,
        sheet=me.sheet(),
        choices=arranging.Choices(offers, seating.read_only),
        moment=moment,
        locked=seating.locked,
        log=_log(view, _SEAT_LOG_LINES),
    )


def _log(view: View[Any], lines: int) -> list[Told]:
    return list(islice(view.log.lines_back(), lines))[::-1]


def _draw(template: str, **values: object) -> str:
    return _templates.get_template(f"{template}.html").render(values)
