"""Whatever a game shows, it fits."""

import random
from contextlib import suppress
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from tableside.play.drafts.tell import TellDraft
from tableside.play.snapshot import DeviceState
from tableside.rules.engine.prompt import Answer, Row, Tell
from tableside.rules.engine.reducer import Begin
from tableside.rules.engine.refusal import Refusal
from tableside.rules.games.rise.basics.attempt import trying
from tableside.rules.games.rise.skill_tests.calling import SkillTest
from tableside.rules.games.rise.table import Fight, Place
from tableside.rules.registry import GAMES, load_game
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.brush import Brush
from tableside.ui.canvas.piece import Animated, Slab, Words, height_of
from tableside.ui.canvas.pieces.dice import DieFace
from tableside.ui.canvas.pieces.lines import Line
from tableside.ui.canvas.pieces.rows import ListRow
from tableside.ui.canvas.theme import theme_for
from tableside.ui.prompts.staging import Staging
from tableside.ui.prompts.tell import TellBody
from tableside.ui.table.people.conditions import Condition
from tableside.ui.table.people.plate import Backing, Plate
from tableside.ui.table.scene.cards import IndexCard
from tableside.ui.table.scene.tokens import Tokens
from tests.lengths import first_is_quick
from tests.rules.random_play import random_move
from tests.rules.risus.crowd import crowded
from tests.ui import risktaker
from tests.ui.fonts import can_draw

SLACK = 3


def faults_in(canvas):
    room = canvas.room
    things = [
        p for p in canvas.pieces if not isinstance(p, Slab | Animated) and (p.said or p.click)
    ]
    for piece in things:
        box = piece.box
        if min(box.x, box.y, box.w, box.h, room.w - box.right, room.h - box.bottom) < -0.5:
            yield f"outside the window: {piece}"
        if piece.click and not piece.said:
            yield f"no accessible name: {piece}"
    for one, other in combinations(things, 2):
        across = min(one.box.right, other.box.right) - max(one.box.x, other.box.x)
        down = min(one.box.bottom, other.box.bottom) - max(one.box.y, other.box.y)
        on_a_plate = isinstance(one, Backing) and down >= other.box.h - SLACK
        if min(across, down) > SLACK and not on_a_plate:
            yield f"{one.said!r} overlaps {other.said!r}"


@pytest.fixture
def sizes(monkeypatch):
    """Every size in which text has been drawn."""
    seen, font = set(), lettering.font
    monkeypatch.setattr(lettering, "font", lambda size, *more: seen.add(size) or font(size, *more))
    return seen


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (3840, 2160), (1440, 900)])
def test_eight_players_twenty_cards_and_sixty_tokens_fit(app, size, sizes):
    app.resize(*size).seat(risktaker.GAME, risktaker.crowded()).keys("I", "1", "5", "7")
    pieces = app.window.canvas.pieces
    assert not list(faults_in(app.window.canvas))
    assert sum(isinstance(piece, Plate) for piece in pieces) == 8
    assert sum(isinstance(piece, IndexCard) for piece in pieces) == 20
    heaps = [piece for piece in pieces if isinstance(piece, Tokens)]
    assert sum(len(heap.places[: heap.count]) for heap in heaps) == 60
    assert min(sizes) == 24


@pytest.mark.parametrize("text_size", first_is_quick(130, 100))
@pytest.mark.parametrize("game", first_is_quick(*GAMES))
def test_every_table_of_a_random_evening_fits(app, game, text_size):
    app.window.displays.prefer(text_size=text_size, reduced_motion=True)
    rng, campaign = random.Random(text_size), app.demo(game).campaign
    for _ in range(250):
        with suppress(Refusal):
            move = random_move(campaign.game, campaign.state, campaign.prompt, rng)
            app.play(move)
        app.window.refresh()
        assert not list(faults_in(app.window.canvas)), campaign.prompt.title


@pytest.mark.parametrize("text_size", [100, 130])
@pytest.mark.parametrize("game", GAMES)
def test_every_other_screen_fits(app, game, text_size, sizes):
    app.window.displays.prefer(text_size=text_size)
    assert not list(faults_in(app.window.canvas))
    app.demo(game)
    for key, pages in (("V", 14), ("F1", 36), ("Ctrl+K", 3), ("P", 0), ("F2", 0), ("J", 0)):
        app.keys(key)
        assert key == "P" or "Pause (Alt+P)" in app.said
        for _ in range(pages + 1):
            assert not list(faults_in(app.window.canvas)), key
            app.window.press("PageDown")
        app.window.navigator.to_table()
    for keys in (["Ctrl+L"], ["Enter"], ["Esc", *["Tab"] * 12, "Enter"]):  # faces, then backdrops
        assert not list(faults_in(app.keys(*keys).window.canvas)), keys
    assert min(sizes) >= 24


def with_eight_players(app, game):
    table, rules = app.demo(game).table, app.campaign.game
    for name in risktaker.LONG_NAMES:
        table = rules.adopt(table, table.characters[1].but(name=name))
    return table


@pytest.mark.parametrize("text_size", [100, 115, 130])
def test_eight_players_conditions_have_their_names(app, text_size):
    app.window.displays.prefer(text_size=text_size)
    table = with_eight_players(app, "rise")
    pieces = app.seat(app.campaign.game, table).window.canvas.pieces
    shown = [piece.shown for piece in pieces if isinstance(piece, Condition)]
    assert shown == ["Hidden", "Blessed", "Tipsy"]
    assert not list(faults_in(app.window.canvas))


def test_an_attack_among_eight_players_can_be_read_at_the_largest_text(app):
    app.window.displays.prefer(text_size=130)
    table = with_eight_players(app, "rise")
    canvas = app.seat(app.campaign.game, table).keys("A", "2").window.canvas
    assert min(piece.box.h for piece in canvas.pieces if isinstance(piece, ListRow)) >= 24
    assert "Die: 3" in app.keys("Enter", "3").said
    assert not list(faults_in(canvas))


@pytest.fixture
def drawn(monkeypatch):
    """Gives the lines of text that pieces of a kind are painted with."""
    lines, fitted = [], lettering.fitted
    monkeypatch.setattr(lettering, "fitted", lambda *a: lines.append(fitted(*a)[0]) or fitted(*a))

    def drawn_by(canvas, kind):
        lines.clear()
        with QPainter(image := QImage(8, 8, QImage.Format_RGB32)) as painter:
            for piece in (piece for piece in canvas.pieces if isinstance(piece, kind)):
                piece.paint(Brush(painter, canvas.theme, 1, 0))
        del image
        return " ".join(lines)

    return drawn_by


@pytest.mark.parametrize("foes", [1, 4])
def test_a_teams_card_shortens_names_by_whole_words(app, drawn, foes):
    table = crowded().table
    for foe in table.foes[foes:]:
        table = table.with_foe(foe.id, hidden=True)
    team = drawn(app.seat(load_game("risus"), table).window.canvas, IndexCard)
    assert ("Led by Brunhilde" in team, "…" in team) == (True, False)


def test_so_do_the_results_of_a_group(app, drawn):
    table = with_eight_players(app, "rise")
    everyone = [hero.id for hero in table.characters]
    app.seat(app.campaign.game, table.but(foes=()))
    app.play(Begin(step=SkillTest(attempts=trying(everyone, "melee"), tn=10)))
    for _ in everyone:
        assert app.play(Answer(faces=(6, 4, 4))), app.refusal
    app.window.refresh()
    rows = [one for one in app.window.canvas.pieces if "success" in one.said]
    assert len(rows) > 4
    assert "…" not in drawn(SimpleNamespace(pieces=rows, theme=theme_for()), Line)


@pytest.mark.parametrize("size", [100, 130])
def test_a_big_group_sees_every_result_while_it_may_reroll_even_among_foes(app, size):
    table = with_eight_players(app, "rise")
    heroes = tuple(hero.but(fp=20) for hero in table.characters)
    app.seat(app.campaign.game, table.but(characters=heroes))
    app.window.displays.prefer(text_size=size)
    app.play(Begin(step=SkillTest(attempts=trying((c.id for c in heroes), "melee"), tn=10)))
    for _ in heroes:
        assert app.play(Answer(faces=(6, 4, 4))), app.refusal
    app.window.refresh()
    assert "Keep these rolls" in app.said
    assert app.said.count("· success") == 8
    assert not list(faults_in(app.window.canvas))


@pytest.mark.parametrize("players", [4, 8])
def test_in_a_fight_a_groups_results_are_whole_and_leave_the_foes_in_sight(app, drawn, players):
    table = with_eight_players(app, "rise")
    heroes = tuple(hero.but(fp=20) for hero in table.characters[:players])
    ids = [hero.id for hero in heroes]
    fight = Fight(places=tuple(Place(id=id, initiative=9) for id in ids), waiting=tuple(ids))
    app.seat(app.campaign.game, table.but(characters=heroes, fight=fight))
    app.window.displays.prefer(text_size=130)
    app.play(Begin(step=SkillTest(attempts=trying(ids, "melee"), tn=10)))
    for _ in heroes:
        assert app.play(Answer(faces=(6, 4, 4))), app.refusal
    app.window.refresh()
    pieces = app.window.canvas.pieces
    assert "Giant Spider" in app.said
    rows = SimpleNamespace(pieces=[p for p in pieces if "· success" in p.said], theme=theme_for())
    assert drawn(rows, Line).count("success · +") == players


def test_a_crowd_of_risus_foes_shows_the_dice_that_each_has_lost(app):
    table = with_eight_players(app, "risus")
    count = table.foes[0]
    hurt = count.but(cliches=(count.cliches[0], count.cliches[1].but(lost=1)))
    foes = tuple(hurt.but(id=f"count{n}", name=f"Count {n}") for n in range(11))
    assert app.seat(app.campaign.game, table.but(foes=foes)).said.count("Duellist, 2/3") == 11


def test_every_control_has_an_accessible_name(app):
    risktaker.to_the_roll(app)
    buttons = app.buttons()
    assert len(buttons) == sum(bool(piece.click) for piece in app.window.canvas.pieces)
    assert all(button.accessibleName() for button in buttons)


def test_cards_that_do_not_fit_are_a_click_away(app):
    table = risktaker.crowded()
    for n in range(25):
        table = table.with_trait(f"Card {n}", "")
    assert "Card 24" not in app.seat(risktaker.GAME, table).said
    assert "Card 24" in app.click("more (V)").said + app.click("Page 1").said


def test_foes_that_do_not_fit_are_a_click_away(app):
    table = app.demo("rise").table
    foes = tuple(table.foes[0].but(id=f"rat{n}", name=f"Rat {n}") for n in range(35))
    app.seat(app.campaign.game, table.but(foes=table.foes + foes))
    unseen = next(foe.name for foe in foes if f"Foe: {foe.name}" not in app.said)
    assert f"Name, {unseen}" in app.click("more (V)").said


def test_a_tell_card_that_does_not_fit_pages(app):
    rows = tuple(Row(f"Row {n}") for n in range(30))
    draft, seen = TellDraft(Tell(title="Tell it", rows=rows)), set()
    staging = Staging(app.demo().client.snapshot(), app.client.sight.picture)
    body = TellBody(draft, DeviceState(), staging, None)
    for _ in range(5):
        seen |= {piece.said for piece in body.pieces(Box(0, 0, 600, body.heights(600)[0]))}
        draft.press("PageDown")
    assert seen >= {row.label for row in rows}


def test_a_long_list_of_lines_is_shown_whole(app):
    lines = "\n".join(f"Line number {n}" for n in range(40))
    app.seat(risktaker.GAME, risktaker.rich().but(lines=lines)).keys("P")
    words = next(p for p in app.window.canvas.pieces if isinstance(p, Words) and "39" in p.text)
    assert height_of(words.text, words.box.w, words.size) <= words.box.h


def test_the_longest_lines_and_veils_are_paged_through(app):
    lines, veils = (" ".join(f"{kind}{n}" for n in range(650))[:4000] for kind in "LV")
    app.window.displays.prefer(text_size=130)
    app.seat(risktaker.GAME, risktaker.rich().but(lines=lines, veils=veils)).keys("P")
    seen = set()
    for _ in range(12):
        for words in (p for p in app.window.canvas.pieces if isinstance(p, Words)):
            assert height_of(words.text, words.box.w, words.size) <= words.box.h + 4
            seen.update(words.text.split())
        app.click("More")
    assert seen >= {*lines.split(), *veils.split()}


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
def test_repainting_only_what_changed_leaves_nothing_stale(app, game):
    app.resize(1280, 720).window.displays.prefer(reduced_motion=True)
    rng, campaign, window = random.Random(2), app.demo(game).campaign, app.window
    for _ in range(40):
        with suppress(Refusal):
            app.play(random_move(campaign.game, campaign.state, campaign.prompt, rng))
        window.refresh()
        if window.focusWidget() is window.canvas:  # a text cursor blinks
            window.canvas.ground.finish()
            app.keys(rng.choice(["Tab", "Down"]))
            window.canvas._next_frame()  # a moment is painted by the frame after it begins
            app.settle()
            shown = window.screen().grabWindow(window.winId()).toImage()
            whole = window.grab().toImage().convertToFormat(shown.format())
            apart = np.frombuffer(shown.bits(), np.uint8).astype(int) - whole.bits()
            assert abs(apart).max() < 16, campaign.prompt.title


def strays(piece):
    """Whether it paints outside the room that is repainted for it."""
    may = piece.box.inset(*(-reach for reach in piece.overhang)).rect.toAlignedRect()
    image = QImage(may.width() + 40, may.height() + 40, QImage.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(20 - may.x(), 20 - may.y())
        piece.paint(Brush(painter, theme_for(), 1))
    alpha = np.frombuffer(image.bits(), np.uint8).reshape(image.height(), -1, 4)[..., 3]
    return alpha.sum() > alpha[20:-20, 20:-20].sum()


@pytest.mark.parametrize("game", first_is_quick(*GAMES))
def test_no_piece_paints_past_its_overhang(app, game):
    canvas = app.window.canvas
    seen = set(canvas.pieces)
    rng, campaign = random.Random(3), app.demo(game).campaign
    for _ in range(120):
        with suppress(Refusal):
            move = random_move(campaign.game, campaign.state, campaign.prompt, rng)
            app.play(move)
        app.window.refresh()
        seen.update(canvas.pieces)
    for key in ("Alt+V", "Alt+J", "F1", "F2", "F8", "Ctrl+K"):
        seen.update(app.keys(key).window.canvas.pieces)
        app.window.navigator.to_table()
    seen.update(app.seat(risktaker.GAME, risktaker.crowded()).window.canvas.pieces)
    seen.update(DieFace(Box(0, 0, 150, 150), 4, sides, "counts") for sides in (4, 6, 8, 10, 12, 20))
    seen.add(Words(Box(0, 0, 400, 31.2), "Ấn Ågjÿ", 24))
    drawn = (piece for piece in seen if not isinstance(piece, Words) or can_draw(piece.text))
    assert not list(filter(strays, drawn))
