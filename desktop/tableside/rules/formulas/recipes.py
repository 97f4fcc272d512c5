"""A roll as a pack describes it: formulas over named numbers, and what its results are called."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from tableside.rules.engine.model import Model, Name
from tableside.rules.engine.pack import fault_at
from tableside.rules.engine.prompt import Chance, Listing, Odds, Row
from tableside.rules.formulas.chart import MOST_BARS, chart
from tableside.rules.formulas.faces import Showing, chances_showing
from tableside.rules.formulas.formula import Bonus, Formula
from tableside.rules.formulas.odds import check_countable
from tableside.rules.formulas.reading import names_in, read_formula
from tableside.rules.formulas.scoring import Result

LEAST_ASKED, MOST_ASKED = -99, 999

Mood = Literal["triumph", "good", "mixed", "bad", "disaster"]
Written = Annotated[str, BeforeValidator(lambda x: str(x) if type(x) is int else x)]
"""A formula. A bare number needs no quotes."""


class Ask(Model):
    name: Name
    start: int = Field(default=0, ge=LEAST_ASKED, le=MOST_ASKED)


class Way(Model):
    name: Name
    formula: Written = "2d6"


class Band(Model):
    """What some results are called."""

    name: Name
    least: Written = Field(default="", description="The lowest total: a number, or a sum of names.")
    most: Written = Field(default="", description="The highest total.")
    face: int | None = Field(default=None, description="All the dice that count show this.")
    times: int | None = Field(default=None, ge=1, description="Or so many of those thrown show it.")
    mood: Mood = "mixed"
    text: str = Field(default="", max_length=240, description="What it means.")
    harm: Written = Field(default="", description="A formula for the harm done to a target.")

    def model_post_init(self, _: object) -> None:
        if self.times and self.face is None:
            raise ValueError(f"say which face has to come up {self.times} times")

    @property
    def showing(self) -> Showing | None:
        return None if self.face is None else Showing(self.face, self.times)

    def __str__(self) -> str:
        parts = []
        if self.face is not None:
            many = f"{self.times} dice show" if (self.times or 0) > 1 else "any die shows"
            parts.append(f"{many if self.times else 'a natural'} {self.face}")
        if self.least and self.most:
            parts.append(f"{self.least} to {self.most}")
        elif self.least or self.most:
            parts.append(f"{self.least} or more" if self.least else f"{self.most} or less")
        when = ", ".join(parts) or "anything else"
        return f"{when}: harm {self.harm}" if self.harm else when


class Recipe(Model):
    name: Name
    formula: Written = Field(default="2d6", description="Such as d20 + Might, or (Skill)d6kh1.")
    no_dice: Written = Field(default="", description="Rolled instead when a pool comes to no dice.")
    asks: tuple[Ask, ...] = Field(default=(), max_length=6, title="Numbers to ask for")
    ways: tuple[Way, ...] = Field(default=(), max_length=6, title="Other ways to roll it")
    results: tuple[Band, ...] = Field(default=(), max_length=12, description="The first that fits.")

    def _formulas(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        """Each with its place."""
        yield ("formula",), self.formula
        yield from [(("no_dice",), self.no_dice)] if self.no_dice else ()
        yield from ((("ways", at, "formula"), way.formula) for at, way in enumerate(self.ways))
        for at, band in enumerate(self.results):
            written = {"least": band.least, "most": band.most, "harm": band.harm}
            yield from ((("results", at, part), text) for part, text in written.items() if text)

    def names_used(self, known: Mapping[str, int]) -> set[str]:
        """Those of `known` that it names. A faulty formula is given its place in the pack."""
        values, used = {**known, **{ask.name: 0 for ask in self.asks}}, set[str]()
        for place, text in self._formulas():
            with fault_at(*place):
                check_countable(formula := read_formula(text, values))
                if formula.dice and place[-1] in ("least", "most"):
                    raise ValueError("this has to be a number or a sum of names, not dice")
            used.update(names_in(text, values))
        return used

    @property
    def listing(self) -> Listing:
        rows = [Row("Roll", self.formula), *(Row(way.name, way.formula) for way in self.ways)]
        rows += [Row("With no dice", self.no_dice)] if self.no_dice else []
        return Listing(self.name, (*rows, *(Row(band.name, str(band)) for band in self.results)))


@dataclass(frozen=True)
class FilledRecipe:
    """A recipe with its numbers filled in."""

    recipe: Recipe
    values: Mapping[str, int]
    way: int = 0
    """Counts round: the recipe's own formula, and then each of its `ways`."""
    called: Mapping[str, str] = field(default_factory=dict)
    """What the working calls a value, where that is not its name in the formula."""

    def _way(self, further: int = 0) -> Way | None:
        ways = (None, *self.recipe.ways)
        return ways[(self.way + further) % len(ways)]

    @property
    def way_name(self) -> str:
        return way.name if (way := self._way()) else ""

    @property
    def next_way(self) -> str:
        return way.name if (way := self._way(1)) else "The usual way"

    def read(self, text: str) -> Formula:
        """An asked number that is 0 is left out."""
        idle = [Bonus(0, sign, ask.name) for ask in self.recipe.asks for sign in (1, -1)]
        terms = tuple(
            replace(t, name=self.called.get(t.name, t.name)) if isinstance(t, Bonus) else t
            for t in read_formula(text, self.values).terms
            if t not in idle
        )
        check_countable(formula := Formula(terms or (Bonus(0),)))
        return formula

    @property
    def usual_text(self) -> str:
        return (self._way() or self.recipe).formula

    @cached_property
    def text(self) -> str:
        empty = not any(dice.count for dice in read_formula(self.usual_text, self.values).dice)
        return self.recipe.no_dice if empty and self.recipe.no_dice else self.usual_text

    @cached_property
    def formula(self) -> Formula:
        return self.read(self.text)

    @cached_property
    def _bounds(self) -> dict[str, int]:
        texts = (text for band in self.recipe.results for text in (band.least, band.most) if text)
        return {text: self.read(text).bonus for text in texts}

    @property
    def limits(self) -> dict[str, int]:
        """The named numbers on which the results depend."""
        return {n: self.values[n] for text in self._bounds for n in names_in(text, self.values)}

    @cached_property
    def faces(self) -> tuple[Showing, ...]:
        return tuple(band.showing for band in self.recipe.results if band.showing)

    def _band(self, total: int, showing: frozenset[Showing]) -> Band | None:
        for band in self.recipe.results:
            least, most = self._bounds.get(band.least, total), self._bounds.get(band.most, total)
            if least <= total <= most and band.showing in (None, *showing):
                return band
        return None

    def band(self, result: Result) -> Band | None:
        return self._band(result.total, result.showing(self.faces))

    def odds(self) -> Odds | None:
        """Of each name; or of each total, where none has a name. None for too many dice."""
        if not self.recipe.results:
            return chart(self.formula, MOST_BARS)
        by_name: dict[str, Fraction] = defaultdict(Fraction)
        worst_first = sorted(self.recipe.results, key=lambda b: -get_args(Mood).index(b.mood))
        by_name |= {band.name: Fraction(0) for band in worst_first}
        for (total, showing), chance in chances_showing(self.formula, self.faces).items():
            by_name[band.name if (band := self._band(total, showing)) else "Other"] += chance
        good = {band.name for band in self.recipe.results if band.mood in ("triumph", "good")}
        mixed = {band.name for band in self.recipe.results if band.mood == "mixed"}
        bars = tuple(Chance(n, c, n in good, n in mixed) for n, c in by_name.items() if c)
        return Odds("Odds", bars) if bars else None
