"""Adventure files, good and bad."""

import io
import json
import random
import struct
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from tableside.campaign.errors import CampaignError, CannotSave
from tableside.campaign.file.schema import content_hash
from tableside.campaign.preparation import adventure_file
from tableside.campaign.preparation.adventure import Adventure, shipped_adventure
from tableside.campaign.preparation.adventure_file import read_adventure, write_adventure
from tableside.rules.engine.look import Look
from tableside.rules.registry import GAMES, load_game
from tests.campaign.campaigns import picture

RISE = load_game("rise")
MAP = picture("blue", "backdrop")


def script(*, scene=None, **more):
    fields = {
        "format": 1,
        "game": "rise",
        "title": "T",
        "scenes": [{"title": "S", **(scene or {})}],
    }
    return json.dumps(fields | more)


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def only(text, **others):
    return zipped({"adventure.json": text, **others})


def showing(content):
    return only(script(scene={"backdrop": {"picture": "map.png"}}), **{"pictures/map.png": content})


def png(side):
    Image.new("1", (side, side)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def lying_about_its_size():
    content = bytearray(only(" " * 30_000_000))
    struct.pack_into("<I", content, content.rindex(b"PK\1\2") + 24, 100)
    return bytes(content)


BAD = {
    "some other kind of file": lambda: b"SQLite format 3\0",
    "is not a Tableside adventure": lambda: b"",
    "has no adventure.json": lambda: zipped({"word/document.xml": ""}),
    "damaged, or was cut short": lambda: only(script())[:-30],
    "is damaged": lying_about_its_size,
    "is over 64 MB": lambda: b"PK" + bytes(64_000_000),
    "over 4 MB of text": lambda: only(" " * 5_000_000),
    "unpacks to over 64 MB": lambda: showing(bytes(65_000_000)),
    "over 400 pictures": lambda: only(script(), **{f"pictures/{n}.png": "" for n in range(401)}),
    "over 100,000 values": lambda: only(script(scenes=[{}] * 200_000)),
    "“../../run.py”, which has no place": lambda: only(script(), **{"../../run.py": "1"}),
    "“/etc/x.png”, which has no place": lambda: only(script(), **{"/etc/x.png": "1"}),
    "“pictures/../x.png”, which": lambda: only(script(), **{"pictures/../x.png": "1"}),
    "unusual compression": lambda: zipped({"adventure.json": script()}, zipfile.ZIP_LZMA),
    "adventure.json, line 2": lambda: only('{\n"game" "rise"}'),
    "Words go between straight quotes": lambda: only('{\n"game": “rise”}'),
    "line 1, column 15: ” (right double": lambda: only('{"game": "rise”,\n"format": 1}'),
    "no closing quote": lambda: only('{"title": "One\ntwo"}'),
    "line 2: this is not UTF-8 text": lambda: only('{\r\n"title": "Zoë"}'.encode("cp1252")),
    "this is rich text": lambda: only("{\\rtf1\\ansi}"),
    "only “adventure.json.txt”": lambda: zipped({"adventure.json.txt": script()}),
    "only “../adventure.json”": lambda: zipped({"../adventure.json": script()}),
    "JPEGs and PNGs in “pictures”": lambda: only(script(), **{"pictures/map.webp": "1"}),
    "gives “foes” twice for “S”": lambda: only(
        script(scene={"foes": [{"name": "Imp"}], "FOES": []}).replace("FOES", "foes")
    ),
    "title: null should be words": lambda: only(script(title=None)),
    "not UTF-8 JSON": lambda: only("[" * 100_000),
    "is something else": lambda: only("[]"),
    "for DRD, and this campaign plays RISE": lambda: only(script(game="drd")),
    "for a game called “chess”": lambda: only(script(game="chess")),
    "a newer version": lambda: only(script(format=2, maps=[])),
    "the nearest is “notes”": lambda: only(script(scene={"note": ""})),
    "step: an adventure has no such field": lambda: only(script(scene={"step": "Remove"})),
    "(“Imp”), hit_points: 0 is too low": lambda: only(
        script(scene={"foes": [{"name": "Imp", "hit_points": 0}]})
    ),
    "that is 80 foes": lambda: only(script(scene={"foes": [{"name": "A", "count": 40}] * 2})),
    "room for 200 at most": lambda: only(script(scenes=[{"title": "S"}] * 201)),
    "lacks the picture “../a.png”": lambda: only(
        script(scene={"backdrop": {"picture": "../a.png"}})
    ),
    "“map.png” is not a JPEG or a PNG": lambda: showing("<svg onload='x'/>"),
    "“map.png” is damaged": lambda: showing(MAP[: len(MAP) - 40]),
    "“map.png” is over 2048 pixels": lambda: showing(png(5000)),
    "“map.png” is over 100 megapixels": lambda: showing(png(14_000)),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Zoë's.adventure"


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_by_its_name_and_its_fault(path, cause):
    path.write_bytes(BAD[cause]())
    with pytest.raises(CampaignError) as refused:
        read_adventure(path, RISE)
    assert str(refused.value).startswith("“Zoë's.adventure”")
    assert cause in str(refused.value)
    assert list(path.parent.iterdir()) == [path]


def test_a_folder_or_a_missing_file_is_refused(path):
    for wrong, cause in ((path, "could not be read"), (path.parent, "is not a file")):
        with pytest.raises(CampaignError, match=cause):
            read_adventure(wrong, RISE)


def test_any_damage_is_refused_or_harmless(path):
    whole, rng = showing(MAP), random.Random(0)
    path.write_bytes(whole)
    good = read_adventure(path, RISE)
    for _ in range(1000):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] = rng.choice([0, 255, rng.randrange(256)])
        path.write_bytes(damaged)
        with suppress(CampaignError):
            assert read_adventure(path, RISE) == good


@pytest.mark.parametrize("game", GAMES)
def test_an_adventure_comes_whole_into_another_campaign(seat, path, game):
    one, other, face = seat(game).load_ours(), seat(game, new=True), picture("red")
    scene = one.scenes.scene(0)
    scene = scene.but(
        backdrop=Look(picture=content_hash(MAP)),
        foes=[scene.foes[0].but(look=Look(picture=content_hash(face)))],
        handouts=[{"name": "龍", "text": "One\n\ntwo", "picture": content_hash(MAP)}],
    )
    one.scenes.put(0, scene, [MAP, face])
    one.scenes.play()
    ours = one.scenes.as_adventure(
        "Ours", tuple(map(one.scenes.scene, range(len(one.scenes.statuses))))
    )
    write_adventure(path, ours)
    assert other.prepare("Before").scenes.load(read_adventure(path, other.game))
    loaded = tuple(map(other.scenes.scene, range(1, len(ours.scenes) + 1)))
    assert other.scenes.as_adventure("Ours", loaded) == ours
    assert set(other.scenes.statuses) == {"waiting"}
    assert other.campaign.journal.picture(content_hash(face)) == face


def test_one_zipped_by_hand_loads_as_a_clean_one_would(path):
    scene = {"title": " A\x01  title ", "text": "One\r\ntwo", "backdrop": {"picture": "My map.JPG"}}
    clutter = {"__MACOSX/._adventure.json": "x", "pictures/": "", "pictures/.DS_Store": "x"}
    text = script(scene=scene).encode("utf-8-sig")
    path.write_bytes(only(text, **{"pictures\\My map.JPG": MAP}, **clutter))
    (scene,) = read_adventure(path, RISE).scenes
    assert (scene.title, scene.text, scene.pictures) == ("A title", "One\ntwo", {content_hash(MAP)})


@pytest.mark.parametrize(
    ("folder", "file", "called"),
    [
        ("", "pictures/Goblin's map (1) & key.jpg", "Goblin's map (1) & key.jpg"),
        ("", "Pictures/Map.JPG", "map.jpg"),
        ("", "pictures/map.jpg", "pictures/map.jpg"),
        ("", "pictures/cha\u0302teau.jpg", "château.jpg"),
        ("The Toll Bridge/", "pictures/map.jpg", "map.jpg"),
    ],
)
def test_files_may_be_named_and_zipped_as_people_do(path, folder, file, called):
    text = script(scene={"backdrop": {"picture": called}}, game=" RISE").replace(": ", ":\u00a0")
    members = {"Adventure.json": text, file: MAP, "desktop.ini": "x", "pictures/._map.jpg": "x"}
    path.write_bytes(zipped({folder + name: content for name, content in members.items()}))
    assert read_adventure(path, RISE).pictures == {content_hash(MAP): MAP}


@pytest.mark.parametrize(("name", "encoding"), [("cha\u0302teau", "utf-8"), ("château", "cp437")])
def test_an_accent_is_read_as_a_mac_or_windows_zips_it(path, name, encoding):
    stand_in = "~" * len(name.encode(encoding))
    text = script(scene={"backdrop": {"picture": "château.jpg"}})
    content = only(text, **{f"pictures/{stand_in}.jpg": MAP})
    path.write_bytes(content.replace(f"/{stand_in}".encode(), f"/{name}".encode(encoding)))
    assert read_adventure(path, RISE).pictures == {content_hash(MAP): MAP}


def test_two_pictures_may_differ_only_in_capitals(path):
    handouts = [{"name": name, "picture": name} for name in ("a.jpg", "A.jpg")]
    files = {"pictures/a.jpg": MAP, "pictures/A.jpg": (face := picture("red"))}
    path.write_bytes(only(script(scene={"handouts": handouts}), **files))
    shown = [one.picture for one in read_adventure(path, RISE).scenes[0].handouts]
    assert shown == [content_hash(MAP), content_hash(face)]


@pytest.mark.parametrize(("format", "mode"), [("JPEG", "RGB"), ("PNG", "RGB"), ("PNG", "RGBA")])
def test_a_photo_is_kept_upright_and_without_its_place(path, format, mode):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Our house"}
    Image.new(mode, (60, 40)).save(photo := io.BytesIO(), format, exif=exif)
    assert b"Our house" in photo.getvalue()
    path.write_bytes(showing(photo.getvalue()))
    adventure = read_adventure(path, RISE)
    kept = adventure.pictures[adventure.scenes[0].backdrop.picture]
    assert b"Our house" not in kept
    with Image.open(io.BytesIO(kept)) as shown:
        assert (shown.size, shown.has_transparency_data) == ((40, 60), mode == "RGBA")
    write_adventure(path, adventure)
    assert read_adventure(path, RISE) == adventure


def test_what_could_not_be_loaded_is_not_saved_over_what_can(path, monkeypatch):
    ours = shipped_adventure(RISE)
    write_adventure(path, ours)
    monkeypatch.setattr(adventure_file, "MOST_PICTURES", 1)
    with pytest.raises(CannotSave, match="over 1 pictures"):
        write_adventure(path, Adventure("rise", "T", ours.scenes, {"a": MAP, "b": MAP}))
    assert read_adventure(path, RISE) == ours


def test_the_example_in_the_docs_loads(path):
    page = (Path(__file__).parents[2] / "docs" / "adventure-file.md").read_text("utf-8")
    path.write_bytes(only(page.split("```json")[1].split("```")[0], **{"pictures/map.jpg": MAP}))
    assert read_adventure(path, RISE).scenes[0].foes[0].count == 3
