"""One letter adds a foe in every game with a GM, beside any that is the game's own."""

import pytest


@pytest.mark.parametrize(
    ("game", "key"), [("drd", "B"), ("drd", "F"), ("risus", "B"), ("risus", "O"), ("rise", "B")]
)
def test_a_letter_adds_a_foe(app, game, key):
    app.demo(game).keys(key).type("Wyrm").keys("Enter")
    assert app.table.foes[-1].name == "Wyrm"
