"""Choosing faces and backdrops in the window."""

import io

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from tableside.rules.engine.look import Look
from tests.ui.file_dialogs import choosing


@pytest.fixture
def photo(tmp_path):
    Image.new("RGB", (1200, 900), "teal").save(path := tmp_path / "our héro.jpg")
    return path


@pytest.fixture
def clipboard(qapp):
    yield qapp.clipboard()
    qapp.clipboard().clear()


def drop(app, *urls, at=(4, 4)):
    """As a file manager does, which offers to move the file. Gives what was agreed."""
    data = QMimeData()
    data.setUrls([QUrl(u) if isinstance(u, str) else QUrl.fromLocalFile(u) for u in urls])
    how = (QPointF(*at), Qt.CopyAction | Qt.MoveAction, data, Qt.LeftButton, Qt.ShiftModifier)
    QApplication.sendEvent(app.window, entering := QDragEnterEvent(*how))
    if entering.isAccepted():
        QApplication.sendEvent(app.window, dropping := QDropEvent(*how))
        app.settle()
        return dropping.dropAction()
    return None


def size_of(app, look):
    return Image.open(io.BytesIO(app.campaign.journal.picture(look.picture))).size


@pytest.mark.parametrize("game", ["risktaker", "risus", "drd", "rise", "open"])
def test_an_emblem_is_searched_for_by_keys_and_undone(app, game):
    asked, before = app.demo(game).prompt, app.table.characters[1].look
    app.keys("Ctrl+L", "Right", "Enter").type("Wolves").keys("Enter", "Esc")
    assert app.table.characters[1].look == Look(emblem="wolf-head")
    assert (app.window.navigator.at_table, app.prompt.title) == (True, asked.title)
    assert app.keys("Ctrl+Z").table.characters[1].look == before


def test_arrows_move_among_what_was_found(app):
    app.demo().command("nova face").type("wolves").keys("Right", "Right", "Left", "Enter")
    assert app.table.characters[0].look.emblem == "direwolf"


def test_enter_alone_or_on_nothing_found_changes_nothing(app):
    head = app.demo().campaign.head
    app.keys("Ctrl+L", "Enter", "Enter", "Enter").type("qqzx").keys("Enter", "Down", "PageDown")
    assert "No emblem has that word" in app.said
    assert app.campaign.head == head


def test_a_face_is_changed_and_guessed_again_by_mouse_from_the_sheet(app):
    app.demo().click("Sheets", "Brick", "Face", "Lion")
    assert app.table.characters[1].look.emblem == "lion"
    assert app.click("Face", "Guess from the name").table.characters[1].look == Look()


@pytest.mark.parametrize(("word", "backdrop"), [("Tav", "tavern"), ("ocean", "sea")])
def test_a_backdrop_is_found_by_a_word(app, word, backdrop):
    app.demo("rise").keys("Ctrl+L").click("The backdrop").type(word).keys("Enter")
    assert app.table.backdrop == Look(emblem=backdrop)


def test_a_backdrop_is_picked_from_those_that_ship(app):
    app.demo("risus").keys("Ctrl+L").click("The backdrop", "Volcano")
    assert app.table.backdrop == Look(emblem="volcano")


def test_a_dropped_picture_asks_whose_it_is_and_is_only_copied(app, photo):
    assert drop(app.demo("risus"), photo) == Qt.CopyAction
    assert "Whose picture is this?" in app.said
    assert size_of(app, app.click("Miss Plum").table.characters[2].look) == (512, 512)
    assert app.window.navigator.at_table
    drop(app, photo)
    assert size_of(app, app.click("The backdrop").table.backdrop) == (1200, 675)


@pytest.mark.parametrize("name", ["Wisp", "Dr Vane"])
def test_a_picture_dropped_on_a_face_is_theirs_at_once(app, photo, name):
    canvas = app.demo().resize(1280, 720).window.canvas

    def shown():
        return next(p for p in canvas.pieces if p.face and p.face.name == name)

    drop(app, photo, at=[canvas.scale * place for place in shown().box.middle])
    assert size_of(app, shown().face.look) == (512, 512)


def test_a_picture_is_picked_pasted_or_dropped_for_one_face(app, photo, clipboard):
    app.demo().keys("Ctrl+L", "Enter")
    with choosing(app, photo):
        app.keys("Ctrl+I")
    clipboard.setImage(QImage(str(photo)).scaled(200, 300))
    app.keys("Tab", "Enter", "Ctrl+V", "Tab", "Enter")
    drop(app, photo)
    sizes = [size_of(app, one.look) for one in app.table.characters[:3]]
    assert sizes == [(512, 512), (200, 200), (512, 512)]


def test_a_copied_file_is_pasted_at_the_table(app, photo, clipboard):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(photo)])
    data.setImageData(QImage(str(photo)).scaled(16, 16))  # a Mac adds the file's icon
    clipboard.setMimeData(data)
    app.demo("rise").keys("Ctrl+V", "Enter")
    assert size_of(app, app.table.characters[0].look) == (512, 512)


@pytest.mark.parametrize("opening", [(), ("Ctrl+L", "Enter")])
def test_what_is_no_picture_is_refused_by_name(app, photo, tmp_path, opening):
    (notes := tmp_path / "&notes.jpg").write_text("Not a picture")
    head = app.demo().keys(*opening).campaign.head
    for dropped, why in (
        ([notes], "“&notes.jpg” is not a picture"),
        ([tmp_path], "is not a file"),
        ([photo, notes], "That is 2 files"),
        (["https://example.invalid/a.jpg"], "That is a link"),
    ):
        drop(app, *dropped)
        assert why in app.said
        app.keys("Enter")
    assert app.campaign.head == head


def test_nothing_can_be_dropped_with_no_campaign_open(app, photo):
    assert drop(app, photo) is None


def test_a_hidden_foe_is_offered_only_while_the_players_look_at_the_tv(app):
    assert "Bridge Troll" not in app.demo("rise").keys("Ctrl+L").said
    app.window.displays.use_tv(app.window.screen())
    assert "A face for Bridge Troll" in app.click("Bridge Troll").said
    app.window.displays.use_tv(None)
    assert "Bridge Troll" not in app.said
