"""What the content of every game has in common."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, ClassVar

from pydantic import Field, ValidationError

from tableside.rules.engine.model import Model, Name
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.words import listed

KEY_PATTERN = r"^[a-z][a-z0-9-]{0,39}$"
COLOUR_PATTERN = r"^(#[0-9a-fA-F]{6})?$"

Line = Annotated[str, Field(min_length=1, max_length=240)]
OptionalLine = Annotated[str, Field(max_length=240)]
Key = Annotated[str, Field(pattern=KEY_PATTERN)]
Names = Annotated[tuple[Name, ...], Field(min_length=1, max_length=200)]
Lines = Annotated[tuple[Line, ...], Field(min_length=1, max_length=200)]


def check_distinct(alike: str, values: Iterable[str]) -> None:
    """`alike` words the fault: "levels are called"."""
    if twice := [value for value, n in Counter(values).items() if n > 1]:
        raise ValueError(f"two {alike} {listed(twice)}")


@contextmanager
def fault_at(*place: str | int) -> Iterator[None]:
    """For a check across fields: its fault is given the place of the field that has it."""
    try:
        yield
    except (ValueError, Refusal) as why:
        fault: Any = {"type": "value_error", "loc": (), "input": "", "ctx": {"error": why}}
        if isinstance(why, ValidationError):
            fault = why.errors()[0]
        fault["loc"] = (*place, *fault["loc"])
        raise ValidationError.from_exception_data("pack", [fault]) from None


def refers(*lists: str, **more: str) -> Any:
    """Marks a `Key`, or a dict by `Key`, as naming entries of these lists of the pack, or one of
    `more` (labels by id). The editor then offers them by name."""
    return Field(json_schema_extra={"refers": [*lists], "more": {**more}})


Colour = Annotated[str, Field(pattern=COLOUR_PATTERN)]


class Style(Model):
    """Whatever is left empty is taken from the game's standard pack."""

    lettering: str = Field(
        default="",
        max_length=60,
        description="The font of headlines.",
        json_schema_extra={"art": "font"},
    )
    accent: Colour = Field(default="", description="Titles and victories, as #rrggbb.")
    danger: Colour = Field(default="", description="Tokens, foes and troubles, as #rrggbb.")
    ground: Colour = Field(default="", description="The dark behind the text, as #rrggbb.")
    backdrop: str = Field(
        default="",
        max_length=60,
        description="Where no other fits the scene.",
        json_schema_extra={"art": "backdrop"},
    )


class Honour(Model):
    """Goes to whoever has the most of something in a session."""

    id: Key
    """What the game's tallies call it. `luck` is worked out from the dice, in every game."""
    title: Name
    text: Line = Field(description="What they did. {n} stands for the number.")
    text_for_one: str = Field(default="", max_length=240, description="If it differs for 1.")


class Pack(Model):
    """A game's tables and wording. It is data, and each campaign keeps its own copy.

    Checks across fields go in `model_post_init`: a `model_validator` would run again at every
    change to the table that holds the pack.
    """

    gm_only: ClassVar[tuple[str, ...]] = ()
    """Lists that an export for the table leaves empty."""

    game: Key
    title: Name
    credit: Line
    blurb: str = Field(default="", max_length=60, description="A few words, beside its title.")
    style: Style = Field(default=Style(), title="Lettering and colours")
    honours: tuple[Honour, ...] = Field(
        default=(), max_length=20, description="With none, those of the standard pack are given."
    )
