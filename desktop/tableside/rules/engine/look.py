"""How a character, a foe, a trouble or a scene looks. The rules know art only by name."""

from typing import Annotated

from pydantic import Field

from tableside.rules.engine.model import Model

Backdrop = Annotated[
    str, Field(pattern=r"^[a-z0-9-]{0,60}$", json_schema_extra={"art": "backdrop"})
]
Emblem = Annotated[str, Field(pattern=r"^[a-z0-9-]{0,60}$", json_schema_extra={"art": "emblem"})]
"""The name of an emblem, such as `eye-target`; empty to have one guessed."""


class Look(Model):
    emblem: Emblem = ""
    """For a scene, the name of a backdrop that ships."""
    picture: Annotated[str, Field(max_length=100)] = ""
    """The id of a picture that the campaign stores. It is shown in place of the emblem."""
