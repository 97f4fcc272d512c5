"""Matches what a device saw thrown to the roll that the game is asking for."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from tableside.dice.device import Die, Throw
from tableside.dice.registry import credit_for, kind_of
from tableside.dice.sorting import Sorted, not_used, sort
from tableside.rules.engine.prompt import Answer, Prompt, Roll

OFFER_SECONDS = 20
DEAF_SECONDS = 1.0
"""After a device has answered, someone may still be typing the same dice."""
BETWEEN_DIGITS, LONGEST_DEAF = 0.7, 3.0
ECHO_SECONDS = 2.0
"""After dice were typed, a device may still be about to report them."""


@dataclass(frozen=True)
class Query:
    """A throw that the table must look at before it counts."""

    throw: Throw
    why: str
    guess: tuple[int, ...]
    """Empty unless these faces would do as an answer."""
    cure: str
    """What the table can do about it, as a sentence."""
    in_doubt: int = 0
    """How many dice have to be thrown again."""
    half: Die | None = None
    """A D% or a D10 that waits for the other."""


@dataclass(frozen=True)
class Take:
    throw: Throw
    answer: Answer


def can_read(device: str, roll: Roll) -> bool:
    sides = kind_of(device).sides if device else None
    return sides is None or roll.sides in sides


class Intake:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.request = 0
        """The id of the open request; 0 when none is. A device's thread may read it."""
        self.query: Query | None = None
        self.unused = ""
        """Names the dice that came with the last answer and were not wanted."""
        self._along: Throw | None = None
        self._roll: Roll | None = None
        self._requests = self._done_with = 0
        self._turn: str | None = None
        self._offer: Throw | None = None
        self._lapses = self._deaf_until = self._echo_until = self._read_at = float("-inf")

    @property
    def offer(self) -> Throw | None:
        """Those of the dice last thrown that the open roll can use."""
        if not (self._offer and self._roll and self.offer_seconds):
            return None
        thrown = sort(self._offer.dice, self._roll)
        return replace(self._offer, dice=thrown.dice) if thrown.faces else None

    @property
    def offer_seconds(self) -> float:
        return max(0, self._lapses - self.clock()) if self._offer else 0

    @property
    def deaf(self) -> bool:
        """Whether digits and Enter are to be ignored."""
        return self.clock() < self._deaf_until

    def still_typing(self) -> None:
        """A digit was ignored, so the rest of those dice must be too."""
        until = min(self.clock() + BETWEEN_DIGITS, self._read_at + LONGEST_DEAF)
        self._deaf_until = max(self._deaf_until, until)

    def ask(self, prompt: Prompt, *, interrupted: bool = False) -> None:
        """The game has a new question. `interrupted`: the last roll has not had its dice."""
        if not interrupted:
            self._done_with = self._requests
        self._roll, self.query = prompt if isinstance(prompt, Roll) else None, None
        self._requests, self.unused = self._requests + 1, ""
        self.request = self._requests if self._roll else 0
        if prompt.who and prompt.who != self._turn:
            if self._turn:
                self._offer = None
            self._turn = prompt.who

    def answered(self, by: Literal["typist", "device", "choice"], roll: Roll | None = None) -> None:
        """A roll was answered: by typing, hands-free, or by picking the app or an offer."""
        if by != "device":
            self._spend_offer(roll)
        if by == "typist":
            self._echo_until = self.clock() + ECHO_SECONDS
        elif by == "device":
            self._read_at = self.clock()
            self._deaf_until = self._read_at + DEAF_SECONDS

    def taken_back(self) -> None:
        self._offer, self._deaf_until = None, float("-inf")

    def arrive(self, throw: Throw, request: int, *, claimed: bool = False) -> Take | None:
        """`request` was open when the dice came down. `claimed`: someone has begun to type, or
        the question is out of sight."""
        self._along = None
        if not throw.dice or 0 < request <= self._done_with:
            return None
        roll = self._roll if request == self.request else None
        live = roll and roll.hands_free and can_read(throw.source, roll)
        if live and not (throw.lying or claimed) and self.clock() >= self._echo_until:
            return self._match(throw)
        self._hold(throw)
        return None

    def use_offer(self) -> Take | None:
        if not (self._roll and self._offer and self.offer):
            return None
        self.query = None
        return self._match(self._offer)

    def follow_on(self) -> Take | None:
        """After a take: dice of another type that were thrown with it answer the question that
        has just come up, if they are exactly what it asks for. If not, they wait as an offer."""
        along, self._along, roll = self._along, None, self._roll
        if not along:
            return None
        live = roll and roll.hands_free and not (roll.secret or roll.gathered or along.lying)
        if roll and live and len(sort(along.dice, roll).faces) == roll.wanted:
            return self._match(along)
        self._hold(along)
        self.unused = not_used(along.dice)
        return None

    def _hold(self, throw: Throw) -> None:
        self._offer, self._lapses = throw, self.clock() + OFFER_SECONDS

    def _spend_offer(self, roll: Roll | None) -> None:
        """Dice of another type stay, for their own roll."""
        left = sort(self._offer.dice, roll).others if self._offer and roll else ()
        self._offer = replace(self._offer, dice=left) if self._offer and left else None

    def _match(self, throw: Throw) -> Take | None:
        roll, earlier = self._roll, self.query
        assert roll
        if earlier and earlier.half and sort((earlier.half, *throw.dice), roll).faces:
            throw = replace(throw, dice=(earlier.half, *throw.dice))
        thrown = sort(throw.dice, roll)
        used, others = replace(throw, dice=thrown.dice), replace(throw, dice=thrown.others)
        why, guess = thrown.misfit or throw.doubt, thrown.faces
        if not (why or guess):
            why = "A die could not be read."
        in_doubt = earlier.in_doubt if earlier else 0
        if not why and len(guess) < in_doubt:
            # Which of the dice in doubt these replace, and in what order, is anyone's guess.
            why, guess = "Only some of the dice were thrown again.", ()
        else:
            in_doubt = min(len(thrown.dice), roll.wanted) or in_doubt
        self._spend_offer(roll)
        if not why:
            self.query, self._along = None, others if others.dice else None
            credit = credit_for(throw.source)
            return Take(used, Answer(faces=guess, source=throw.source, credit=credit))
        if others.dice:
            self._hold(others)
        self.query = _query(throw, thrown, why, guess, in_doubt)
        return None


def _query(throw: Throw, thrown: Sorted, why: str, guess: tuple[int, ...], in_doubt: int) -> Query:
    if not thrown.dice:
        return Query(throw, why, (), "Throw the right dice, or type them.", in_doubt)
    used, why = replace(throw, dice=thrown.dice), f"{why} {not_used(thrown.others)}".strip()
    if thrown.half and not throw.doubt:
        cure = f"Throw the {'D10' if thrown.half.tens else 'D%'} too, or type the result."
        return Query(used, why, (), cure, half=thrown.half)
    if in_doubt == 1 and len(thrown.dice) > 1:
        return Query(used, why, guess, "Throw the right dice, or type the result.", in_doubt)
    if in_doubt == 1:
        ways = "the die, or throw it again"
    else:
        ways = f"the dice, or throw {'both' if in_doubt == 2 else f'all {in_doubt}'} again"
    cure = f"Enter if this is right; or type {ways}." if guess else f"Type {ways}."
    return Query(used, why, guess, cure, in_doubt)
