"""Rates and room, by a clock that the test moves."""

import pytest

from tableside.phones import limits
from tableside.phones.limits import MOST_PHONES, Allowance, Rate
from tableside.phones.pairing import Pairings


@pytest.mark.parametrize(("seconds", "more"), [(0, 0), (0.25, 0), (0.5, 1), (1, 2), (60, 3)])
def test_three_at_once_and_two_a_second(monkeypatch, seconds, more):
    now = [100.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    allowance = Allowance(Rate(2, 3))
    assert [allowance.spend() for _ in range(5)] == [True] * 3 + [False] * 2
    now[0] += seconds
    assert [allowance.spend() for _ in range(5)] == [True] * more + [False] * (5 - more)


def test_another_phone_coming_in_gives_nobody_a_fresh_allowance(open_table):
    table = open_table(moves=Rate(0.001, 1))
    nova = table.seat("Nova")
    table.seat("Brick")
    assert nova.status("move", nova.move("pause")) == 429


@pytest.mark.parametrize("place", [{"seats": {"another": "id1"}}, {"runs": "another"}])
def test_a_phone_with_no_place_anywhere_gives_way_first(place):
    pairings = Pairings()
    keys = [f"{n:032}" for n in range(MOST_PHONES + 1)]
    for key in keys:
        phone = pairings.let_in(pairings.codes["seat"], key, "phone", "ours")
        phone.heard_at = float("-inf")
        if key == keys[0]:
            vars(phone).update(place)
    assert [key for key in keys if not pairings.phone(key)] == [keys[1]]
