import pytest

from tableside.campaign.errors import Damaged
from tableside.campaign.file import backups
from tableside.campaign.file.campaign import Campaign, read_campaign
from tableside.campaign.story.emblems import guessed
from tableside.rules.engine.look import Look
from tableside.rules.engine.view import Face
from tests.campaign.campaigns import give_picture, picture, save_copy


def shown(journal):
    return journal.picture(journal.state(journal.head).table.characters[0].look.picture)


def test_a_picture_is_stored_once_and_comes_with_undo_copies_and_backups(campaign, path):
    red, blue = picture("red"), picture("blue")
    for content in (blue, red, red, blue):
        give_picture(campaign, content, "characters", campaign.table.characters[0].id)
    campaign.undo()
    save_copy(campaign, copy := path.with_name("copy.tableside"))
    campaign.close()
    assert path.read_bytes().count(red) == 1
    for file in (path, copy, backups.newest_good(path)):
        assert shown(read_campaign(file)) == red
    with Campaign.open(copy) as reopened:
        reopened.redo()
        assert shown(reopened.journal) == blue


@pytest.mark.parametrize("part", ["content", "id"])
def test_a_flipped_bit_in_a_picture_is_damage(campaign, path, part):
    id = give_picture(
        campaign, red := picture("red"), "characters", campaign.table.characters[0].id
    )
    campaign.close()
    whole = red if part == "content" else id.encode()
    path.write_bytes(path.read_bytes().replace(whole, whole[:-1] + bytes([whole[-1] ^ 1])))
    with pytest.raises(Damaged) as damaged:
        Campaign.open(path)
    assert shown(read_campaign(damaged.value.backup)) == red


@pytest.mark.parametrize(
    ("kind", "asked", "shown"),
    [
        ("scene", "mountain", "snow"),
        ("scene", "xyzzy", "tavern"),
        ("scene", "sea", "sea"),
        ("foe", "wolves", "wolf-head"),
        ("foe", "troll", "troll"),
    ],
)
def test_art_that_does_not_ship_is_guessed_from_its_name(kind, asked, shown):
    assert guessed(Face("The inn", kind, look=Look(emblem=asked))).look.emblem == shown
