"""A campaign's links and seats. They are kept outside the campaign, so that a shared save holds none."""

import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_state_path
from pydantic import BaseModel, Field, ValidationError

from tracker.storage.campaign import Campaign
from tracker.storage.files import refuse, replace

SECRET_PATTERN = "[A-Za-z0-9_-]{22}"


def new_secret() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


Secret = Annotated[str, Field(default_factory=new_secret, pattern=f"^{SECRET_PATTERN}$")]


def seating_path(campaign: Campaign) -> Path:
    name = sha256(bytes(campaign.folder)).hexdigest()[:16]
    return user_state_path("battle-tracker", appauthor=False) / "seats" / f"{name}.json"


class Seating(BaseModel):
    #: The secret parts of the players' link, and of the table screen's.
    join: Secret
    screen: Secret
    #: By each seat's key, the secret of the browser that has it.
    seats: dict[str, str] = {}
    #: Nobody takes or leaves a seat.
    locked: bool = False
    #: Seats show, and play nothing.
    read_only: bool = False

    @classmethod
    def load(cls, campaign: Campaign) -> Self:
        """With no sound file, the links are new."""
        with suppress(OSError, ValidationError):
            return cls.model_validate_json(seating_path(campaign).read_bytes())
        return cls.model_validate({})

    def save(self, campaign: Campaign) -> None:
        """Raises FileError."""
        path = seating_path(campaign)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace(path, self.model_dump_json(indent=2))
        except OSError as error:
            raise refuse(path, f"The table's links and seats cannot be kept: {error.strerror}.") from None
