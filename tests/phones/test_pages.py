"""The pages, in real Chromium at a phone's size."""

from itertools import count

import pytest
from PIL import Image
from playwright.sync_api import expect

from tableside.rules.common.by_hand import Remove
from tableside.rules.engine.prompt import Answer, Choose, Roll
from tableside.rules.engine.reducer import Begin
from tableside.rules.games.drd.casting.vials import Restock
from tableside.rules.games.rise.basics.attempt import trying
from tableside.rules.games.rise.skill_tests.calling import SkillTest
from tableside.rules.games.risus.bout import Bout, Roller, Side
from tableside.rules.games.risus.characters.edits import SetDice
from tableside.rules.games.risus.rolls.rolling import Throw
from tests.campaign.campaigns import read_log
from tests.dice.camera.films import Film
from tests.phones.browser import button, chromium, delivered, look, phones, save_y4m, tap, turn_to
from tests.phones.rig import beside_window, turn_on

expect.set_options(timeout=60_000)
MARKUP = '<img src=x onerror="throw 1"> & “Zoë” 🎲'
TIME_STANDS_STILL = """() => {
    const later = setTimeout;
    setTimeout = (act, wait) => wait === 350 || later(act, wait);
}"""


def caught_up(page, controller):
    """Until the page shows the open question, and takes a tap."""
    delivered(page)  # or the question that is open now may be gone by the time that it is shown
    card = f'#question[data-at$=".{controller.question}"] .mine:not(.settling, .sending)'
    page.locator(card).wait_for()
    return page.locator(card)


def answer(page, controller, *, picks=(), face=6, seen=None):
    """Taps through the open question, and waits for the page to move on."""
    card = caught_up(page, controller)
    prompt, question = controller.campaign.prompt, controller.question
    at_once = isinstance(prompt, Choose) and prompt.single and not prompt.preview
    if isinstance(prompt, Choose):
        allowed = [option.id for option in prompt.options if not option.refusal]
        picks = picks or prompt.chosen or allowed[: prompt.least]
        for option in prompt.options:
            if option.id in picks and (prompt.single or option.id not in prompt.chosen):
                at_once = at_once and not option.grave
                if seen and at_once:
                    look(page, seen)
                label = page.get_by_text(option.label, exact=True)
                card.locator(".option", has=label).first.tap()
    elif isinstance(prompt, Roll):
        for die in range(prompt.wanted):  # high, but no doubles
            card.locator(".key").nth(min(face, prompt.sides) - 1 - die % 2).tap()
    if not at_once:
        if seen:
            look(page, seen)
        card.locator("footer .main").tap()
    expect(page.locator(f'#question[data-at$=".{question}"]')).to_have_count(0)


@pytest.mark.long
def test_four_seats_and_a_camera_play_a_scene_to_victory(app, tmp_path):
    chromium()
    film = Film().wait(1.5).throw(6, 5, rest=2).gather()
    film = save_y4m(film.frames, tmp_path / "throw.y4m")
    app.demo().keys(*"-" * 14)  # a short Scene
    assert app.table.threat == 6
    server, controller = turn_on(app), app.controller
    app.keys("Esc")
    campaign, seen = app.campaign, set()

    def first(name):
        return None if name in seen else seen.add(name) or f"risktaker-{len(seen):02}-{name}"

    def throw(opened, page):
        question, camera = controller.question, opened.scan(server.url("camera"))
        expect(page.locator(f'#question[data-at$=".{question}"]')).to_have_count(0, timeout=120_000)
        expect(camera.locator("#throw .die")).to_have_count(2)
        look(camera, "camera")
        camera.close()

    def play():
        with phones(film) as opened:
            picking = opened.scan(server.url("seat"))
            button(picking, "Nova").wait_for()
            look(picking, "seats")
            picking.close()
            heroes = campaign.table.characters
            pages = {hero.id: opened.seat(server.url("seat"), hero.name) for hero in heroes}
            for step in count():
                prompt, picks = campaign.prompt, ()
                page = pages[prompt.who or heroes[step % 4].id]
                assert step < 70
                if prompt.moment and prompt.moment.kind == "victory":
                    break
                if isinstance(prompt, Choose) and prompt.most > 2:  # as much as the Budget buys
                    budget = campaign.table.character(prompt.who).budget
                    picks = [option.id for option in prompt.options[: 2 if budget > 2 else 1]]
                if isinstance(prompt, Roll) and prompt.count == 2 and first("camera"):
                    throw(opened, page)
                else:
                    name = first(campaign.state.step.kind.rpartition(".")[2])
                    answer(page, controller, picks=picks, seen=name)
            for page in pages.values():
                expect(page.locator(".moment")).to_contain_text("Victory")
            look(page, "victory")

    beside_window(play)
    log = [one.event.text for one in read_log(app.campaign.journal, "table")]
    assert (app.table.threat, app.table.won) == (0, True)
    assert [line for line in log if line.endswith("rolled 6 and 5 (read by the camera).")]
    assert not [line for line in log if line.endswith("(typed).")]


@pytest.mark.long
def test_a_gm_runs_a_prepared_fight(open_table):
    table = open_table("rise")
    scene, campaign, seen = table.prepare().scenes[1], table.campaign, set()
    for foe in campaign.table.foes:
        table.play(Begin(step=Remove(path=("foes", foe.id), label=foe.name)))
    with phones() as opened:
        gm, sable = (
            opened.scan(table.server.url("gm")),
            opened.seat(table.server.url("seat"), "Sable"),
        )
        turn_to(gm, "Scenes")
        gm.get_by_text(scene.title).tap()
        look(gm, "gm-scenes")
        tap(gm, "Put it on the table")
        expect(sable.locator("h1").first).to_have_text(scene.title)
        while "what happens next" not in campaign.prompt.title:
            answer(gm, table.controller, seen="gm-read-aloud")
        expect(gm.locator("#scene")).to_contain_text("Great Eel")
        gm.locator("#scene .foe").last.scroll_into_view_if_needed()
        look(gm, "gm-foes")

        turn_to(gm, "Scenes")
        gm.locator("#scenes").get_by_text(scene.handouts[0].name).tap()
        tap(gm, "Show it")
        expect(sable.locator("#question .handout")).to_contain_text(scene.handouts[0].text[:20])
        look(sable, "handout")
        answer(gm, table.controller)

        turn_to(gm, "Sheets")
        gm.locator("#sheets summary", has_text="Great Eel").tap()
        expect(button(gm, "GM's notes")).to_contain_text("Bites anyone")
        look(gm, "gm-sheet")
        turn_to(gm, "Do")
        gm.get_by_role("searchbox").fill("init")
        look(gm, "gm-commands")
        question = table.controller.question
        tap(gm, "Initiative")
        expect(gm.locator(f'#question[data-at$=".{question}"]')).to_have_count(0)
        for step in count():
            prompt, kind = campaign.prompt, campaign.state.step.kind.rpartition(".")[2]
            assert step < 70
            if prompt.moment and prompt.moment.kind == "victory":
                break
            page = sable if prompt.who == table.id_of("Sable") and not prompt.secret else gm
            name = f"rise-{'gm' if page is gm else 'seat'}-{kind}"
            if ends := [one.id for one in getattr(prompt, "options", ()) if one.grave]:
                answer(gm, table.controller, picks=ends, seen="gm-ends-the-fight")
                continue
            face = 2 if campaign.table.is_foe(prompt.who or "") else 6
            answer(page, table.controller, face=face, seen=None if name in seen else name)
            seen.add(name)
        expect(sable.locator(".moment")).to_be_visible()
        assert "Eel" not in sable.content()
        sable.locator("#scene .foe").last.scroll_into_view_if_needed()
        look(sable, "rise-seat-foes")
    assert [foe.hp > 0 for foe in campaign.table.foes] == [
        foe.hidden for foe in campaign.table.foes
    ]


@pytest.mark.long
def test_a_seat_keeps_its_words_through_every_mishap(table, tmp_path):
    Image.radial_gradient("L").convert("RGB").resize((1500, 2000)).save(photo := tmp_path / "a.jpg")
    with phones() as opened:
        nova = opened.seat(table.server.url("seat"), "Nova")
        answer(nova, table.controller)
        while not table.campaign.prompt.invites:
            table.play(Answer(faces=(1,) * getattr(table.campaign.prompt, "wanted", 0)))
        words = nova.get_by_role("textbox", name="In your own words")
        words.fill(MARKUP)
        nova.reload()
        expect(words).to_have_value(MARKUP)

        table.stop()
        expect(nova.get_by_text("Finding the table again")).to_be_visible()
        look(nova, "lost")
        table.start()
        expect(nova.get_by_text("Finding the table again")).to_be_hidden()
        nova.goto(table.server.url("seat"))  # scanning again finds the same seat
        expect(words).to_have_value(MARKUP)

        tap(nova, "Another idea")  # the words go with it, and must not be offered again
        expect(words).to_have_value("")
        words.fill("And more.")
        tap(nova, "Take back")
        expect(words).to_have_value(f"{MARKUP}\n\nAnd more.")
        words.fill(MARKUP)

        # The reply is lost, and the phone is reloaded before it has tried again.
        nova.route("**/move", lambda route: (route.fetch(), route.abort()))
        caught_up(nova, table.controller).locator(".key").nth(3).tap()
        with nova.expect_event("requestfailed", lambda request: request.url.endswith("move")):
            nova.locator("footer .main").tap()
        nova.unroute_all(behavior="ignoreErrors")
        nova.reload()
        expect(nova.locator("#question h2")).to_contain_text("Brick")
        assert table.log.count(MARKUP) == 1
        tap(nova, "Take back")
        expect(words).to_have_value(MARKUP)
        answer(nova, table.controller, face=5)
        nova.get_by_text("The others").scroll_into_view_if_needed()
        look(nova, "watching")

        tap(nova, "Story", "Write narration")
        nova.get_by_role("textbox", name="Write it down").fill("The dam groans.")
        look(nova, "narration")
        tap(nova, "Add to the story")
        expect(nova.locator(".narrated")).to_have_text([MARKUP, "The dam groans."])
        look(nova, "story")

        tap(nova, "Sheet", "More: Budget")
        expect(button(nova, "Budget")).to_contain_text("6")
        nova.locator("input[type=file]").set_input_files(photo)
        expect(nova.locator(".portrait img")).to_have_js_property("naturalWidth", 512)
        tap(nova, "Player")
        nova.get_by_role("textbox").fill(MARKUP)
        tap(nova, "Change")
        expect(button(nova, "Player")).to_contain_text(MARKUP)
        nova.evaluate("scrollTo(0, 0)")
        look(nova, "sheet")

        turn_to(nova, "Roll")
        nova.get_by_role("textbox", name="what do you roll").fill("4dF + 1")
        expect(nova.locator("#edit .odds li")).to_have_count(9)
        look(nova, "free-roll")
        tap(nova, "Roll it")
        pad = caught_up(nova, table.controller).get_by_role("group", name="Faces")
        for sign in ("plus", "plus", "blank", "minus"):
            pad.get_by_role("button", name=sign).tap()
        look(nova, "fudge")
        tap(nova, "Take the dice")
        expect(nova.locator("#question .verdict")).to_contain_text("2")
        answer(nova, table.controller, seen="rolled")

        tap(nova, "Pause")
        expect(nova.get_by_role("heading", name="Paused")).to_be_visible()
        look(nova, "pause")
        tap(nova, "Carry on")
        table.does(table.host.change_every_code)
        expect(nova.get_by_role("heading")).to_have_text(["Not at the table"])


def test_a_double_tap_does_not_answer_the_next_question_too(table):
    with phones() as opened:
        nova = opened.seat(table.server.url("seat"), "Nova")
        tap(nova, "Sheet", "More: Budget")
        turn_to(nova, "Your go")
        expect(nova.locator("#question h2")).to_contain_text("your turn")
        nova.evaluate(TIME_STANDS_STILL)
        option, head = caught_up(nova, table.controller).locator(".option").first, table.head
        box = option.bounding_box()
        nova.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(nova.locator("#question h2")).not_to_contain_text("your turn")
        box = nova.locator(".option").first.bounding_box()
        nova.touchscreen.tap(box["x"] + 20, box["y"] + 20)  # while time stands still
        assert nova.locator("[aria-pressed=true]").count() == 0
        assert table.head == head + 1


def test_a_double_tap_removes_one_thing_and_counts_up_two(open_table):
    table = open_table("rise")
    was = table.campaign.table.character(table.id_of("Sable"))
    with phones() as opened:
        sable = opened.seat(table.server.url("seat"), "Sable")
        turn_to(sable, "Sheet")
        removals = sable.get_by_role("button", name="Remove: ")
        removals.first.tap(trial=True)
        sable.evaluate(TIME_STANDS_STILL)
        for more in (1, 2):
            tap(sable, "More: Heart")
            expect(button(sable, "Heart")).to_contain_text(str(was.heart + more))
        count = removals.count()
        removals.first.tap()
        expect(removals).to_have_count(count - 1)
        removals.first.tap(force=True)
        delivered(sable)
    now = table.campaign.table.character(was.id)
    assert (now.gear, now.conditions) == (was.gear[1:], was.conditions)


def test_a_reload_in_mid_sentence_comes_back_to_the_sentence(table):
    with phones() as opened:
        nova = opened.seat(table.server.url("seat"), "Nova")
        tap(nova, "Story", "Write narration")
        words = nova.get_by_role("textbox", name="Write it down")
        words.fill(MARKUP)
        nova.reload()
        expect(words).to_have_value(MARKUP)
        tap(nova, "Add to the story")
        expect(nova.locator(".narrated")).to_have_text([MARKUP])


def test_numbers_that_were_typed_outlast_a_side_action(open_table):
    table = open_table("drd")
    hero = table.campaign.table.characters[0]
    table.play(Begin(step=Restock()))
    with phones() as opened:
        gm = opened.scan(table.server.url("gm"))
        vials = caught_up(gm, table.controller).get_by_role("textbox", name=hero.name)
        vials.fill("15")
        tap(gm, "The GM allows more")
        expect(button(gm, "The GM allows more")).to_have_count(0)
        caught_up(gm, table.controller)
        tap(gm, "Carry them")
        delivered(gm)
    assert table.campaign.table.character(hero.id).vials == 15


def test_a_total_is_cleared_when_the_number_of_dice_changes(open_table):
    table = open_table("risus")
    hero = table.campaign.table.characters[0]
    cliche = hero.cliches[0]
    side = Side(rollers=(Roller(who=hero.id, cliche=cliche.id),), led=True)
    table.play(Begin(step=Throw(bout=Bout(kind="target", sides=(side,), target=10))))
    lost, count = ("characters", hero.id, "cliches", cliche.id, "lost"), table.campaign.prompt.count
    with phones() as opened:
        gm = opened.scan(table.server.url("gm"))
        caught_up(gm, table.controller).get_by_role("textbox", name="Or the").fill("11")
        table.play(Begin(step=SetDice(path=lost, label="Dice", by=-1)))
        assert table.campaign.prompt.count == count - 1
        total = caught_up(gm, table.controller).get_by_role("textbox", name="Or the")
        assert total.input_value() == ""


def test_dice_that_were_tapped_outlast_a_side_action(open_table):
    table = open_table("rise")
    hero = table.campaign.table.characters[0]
    table.play(Begin(step=SkillTest(attempts=trying([hero.id], "melee"), tn=10)))
    with phones() as opened:
        gm = opened.scan(table.server.url("gm"))
        for face in (1, 2, 4):
            caught_up(gm, table.controller).locator(".key").nth(face - 1).tap()
        tap(gm, "Advantage")
        caught_up(gm, table.controller).locator(".key").nth(4).tap()
        tap(gm, "Take the dice")
        delivered(gm)
    rolled = f"{hero.name} rolled 1, 2, 4 and 5 (typed on a phone)."
    assert rolled in [one.event.text for one in read_log(table.campaign.journal, "gm")]
