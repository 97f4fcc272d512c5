"""Every edit that a table or a sheet offers changes the very number that it stands beside."""

import re

import pytest

from tableside.rules.engine.prompt import Number
from tableside.rules.engine.refusal import Refusal
from tests.rules.playing import Playing
from tests.transcripts.starts import STARTS

TABLES = [
    *[("risktaker", "veterans"), ("risus", "funky"), ("drd", "strained"), ("rise", "ticking")],
    *[("open", "demo"), ("open", "2d6")],
]


def numbers(playing):
    """The lines that can be nudged, by their place, each with the number that it shows. To be
    quick, it takes the first character, the first foe and the table's own."""
    view, sheets = playing.view("gm"), {sheet.kind: sheet for sheet in playing.sheets("gm")[::-1]}
    lines = {("table", pool.label): (pool, pool.count) for pool in view.pools}
    lines |= {("trouble", one.id): (one, one.count) for one in view.troubles}
    for panel in (*view.panels[:1], *view.foes[:1]):
        lines |= {(panel.id, count.label): (count, count.value) for count in panel.counts}
    for sheet in sheets.values():
        for section in sheet.sections:
            for entry in section.entries:
                shown = re.match(r"[-+]?\d+(?=$| \(| of )", entry.value.replace("−", "-"))
                if shown or entry.pips:
                    number = int(shown[0]) if shown else entry.pips.filled
                    lines[sheet.id, section.title, entry.label] = entry, number
    return {place: one for place, one in lines.items() if one[0].edits and one[0].edits.more}


@pytest.mark.parametrize(("game", "start"), TABLES)
def test_plus_and_minus_move_it_by_one_and_a_change_starts_from_it(game, start):
    table = STARTS[game][start]()
    lines, moved = numbers(Playing(game, table)), 0
    for place, (line, number) in lines.items():
        for step, by in ((line.edits.more, 1), (line.edits.less, -1)):
            try:
                after = numbers(Playing(game, table).begin(step))
            except Refusal:  # it is at a limit
                continue
            if place in after and after[place][1] != number:
                assert after[place][1] == number + by, place
                moved += 1
                break
        else:
            raise AssertionError(f"{place} moves neither way")
        asked = Playing(game, table).begin(line.edits.change).prompt
        if isinstance(asked, Number) and place[-1] != "Class":  # which is changed by its edge
            assert asked.default == number, place
    assert moved > 5
