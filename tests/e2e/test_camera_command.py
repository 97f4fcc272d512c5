"""`tableside read`."""

import json
import os
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tableside.cli import main
from tableside.dice.camera.nets import models
from tests.dice.camera.films import Film


@pytest.fixture(scope="module")
def photo():
    return Image.fromarray(Film().lay(6, 2, 3).picture()[..., ::-1])


def read(capsys, *arguments):
    status = main(["read", "--json", *map(str, arguments)])
    out, err = capsys.readouterr()
    return status, [json.loads(line) for line in out.splitlines()], err


def test_a_photo_with_a_foreign_name_and_no_display(photo, tmp_path):
    photo.save(tmp_path / "kostky č. 骰子.jpg")
    command = [sys.executable, "-c", "from tableside.cli import main; raise SystemExit(main())"]
    run = subprocess.run(
        [*command, "read", "--json", "./kostky č. 骰子.jpg"],
        cwd=tmp_path,
        env={key: value for key, value in os.environ.items() if "DISPLAY" not in key},
        capture_output=True,
        check=True,
    )
    line = json.loads(run.stdout)
    assert line.pop("ms") > 0
    assert line == {
        "file": "./kostky č. 骰子.jpg",
        "faces": [6, 2, 3],
        "sides": [6] * 3,
        "sure": True,
    }
    assert run.stderr == b""


def test_without_json_it_prints_a_line_to_read(photo, tmp_path, capsys):
    photo.save(tmp_path / "a.png")
    assert main(["read", str(tmp_path / "a.png")]) == 0
    assert capsys.readouterr().out == f"{tmp_path / 'a.png'}: 6 2 3\n"


def test_photos_as_phones_and_editors_save_them(photo, tmp_path, capsys):
    turned = Image.Exif()
    turned[0x0112] = 6
    large = photo.transpose(Image.Transpose.ROTATE_90).resize(
        (5310, 9440), Image.Resampling.NEAREST
    )
    large.save(tmp_path / "phone.jpg", exif=turned)
    photo.convert("L").save(tmp_path / "grey.png")
    photo.convert("CMYK").save(tmp_path / "print.jpg")
    photo.convert("P", palette=Image.Palette.ADAPTIVE).save(tmp_path / "palette.gif")
    Image.fromarray(np.array(photo.convert("L"), np.uint16) * 257).save(tmp_path / "deep.png")
    Image.fromarray(np.array(photo.convert("L"), np.float32) / 255).save(tmp_path / "float.tif")
    photo.convert("RGBA").save(tmp_path / "misnamed.mp4", "PNG")
    status, lines, _ = read(capsys, *tmp_path.iterdir())
    assert (status, [line["faces"] for line in lines]) == (0, [[6, 2, 3]] * 7)


def test_an_iphones_heic_is_turned_upright_and_read(tmp_path, capsys):
    """A render, stored on its side by pillow-heif. What ships can only decode the format."""
    heic = Path(__file__).with_name("six-two-three.heic")
    (tmp_path / "cut.heic").write_bytes(heic.read_bytes()[:-900])
    status, lines, err = read(capsys, heic, tmp_path / "cut.heic")
    assert (status, [line["faces"] for line in lines]) == (1, [[6, 2, 3]])
    assert "cut.heic is not a picture" in err


def test_a_photo_in_an_unknown_format_is_not_taken_for_a_video(photo, tmp_path, capsys):
    photo.save(tmp_path / "a.qoi")
    status, lines, err = read(capsys, tmp_path / "a.qoi")
    assert (status, lines) == (1, [])
    assert "still picture in a format that cannot be read" in err


@pytest.mark.long
def test_a_video_that_stores_each_still_picture_once(tmp_path, capsys):
    film = Film().wait(1).throw(2, 6, rest=1.5).gather(rest=1).throw(4, 1, rest=0)
    status, lines, _ = read(capsys, film.save_without_stills(tmp_path / "a.avi"))
    assert (status, [(one["faces"], one["sure"]) for one in lines]) == (
        0,
        [([2, 6], True), ([4, 1], True)],
    )


def test_a_video_cut_while_the_dice_roll_gives_no_throw(tmp_path, capsys):
    film = Film().wait(1).throw(2, 6, rest=0)
    del film.frames[-2:]
    assert read(capsys, film.save(tmp_path / "a.avi"))[:2] == (0, [])


def test_dice_in_a_transparent_part_are_not_read(photo, tmp_path, capsys):
    pixels = np.array(photo.convert("RGBA"))
    pixels[:, 400:, 3] = 0
    Image.fromarray(pixels).save(tmp_path / "a.png")
    assert read(capsys, tmp_path / "a.png")[1][0]["faces"] == [6, 2]


def png_claiming(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    head = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("notes.txt", b"Brick rolled a 3 and a 5.\n" * 400, "not a picture or a video"),
        ("empty.jpg", b"", "not a picture or a video"),
        ("noise.mp4", np.random.default_rng(0).bytes(9000), "not a picture or a video"),
        ("large.png", png_claiming(10_001), "over 100 megapixels"),
        ("vast.png", png_claiming(60_000), "over 100 megapixels"),
        ("cut.png", png_claiming(100), "is damaged"),
        ("missing.jpg", None, "no such file"),
        ("", None, "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_rest_are_read(photo, tmp_path, capsys, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    photo.save(tmp_path / "good.jpg")
    status, lines, err = read(capsys, tmp_path / name, tmp_path / "good.jpg")
    assert (status, [line["faces"] for line in lines]) == (1, [[6, 2, 3]])
    assert err.startswith(str(tmp_path / name))
    assert cause in err


def test_a_video_gives_a_line_for_each_throw_from_past_frames_only(tmp_path, capsys):
    film = Film().wait(0.3).throw(3, 5)
    first_rest = film.rested_at
    video = film.gather().throw(1).save(tmp_path / "whole.avi").rename(tmp_path / "hod 100%d ž.avi")
    _, lines, _ = read(capsys, "--annotate", tmp_path / "marked", video)
    assert [(line["faces"], line["sure"]) for line in lines] == [([3, 5], True), ([1], True)]
    assert first_rest < lines[0]["at"] < first_rest + 0.5
    assert len(list((tmp_path / "marked").iterdir())) == 2
    del film.frames[round(lines[0]["at"] * 15) + 1 :]
    assert read(capsys, film.save(tmp_path / "cut.avi"))[1][0]["at"] == lines[0]["at"]


def test_annotating_never_overwrites_a_photo(photo, tmp_path, capsys):
    photo.save(tmp_path / "a.jpg")
    before = (tmp_path / "a.jpg").read_bytes()
    assert read(capsys, "--annotate", tmp_path, tmp_path / "a.jpg")[0] == 0
    assert (tmp_path / "a.jpg").read_bytes() == before
    with Image.open(tmp_path / "a-2.jpg") as marked:
        assert (np.abs(np.array(marked, int) - np.array(photo)) > 60).sum() > 1000


def test_a_folder_that_cannot_be_made_is_named(photo, tmp_path, capsys):
    photo.save(tmp_path / "a.jpg")
    status, lines, err = read(capsys, "--annotate", tmp_path / "a.jpg", tmp_path / "a.jpg")
    assert (status, len(lines)) == (1, 1)
    assert err.startswith("Cannot save a picture in")


@pytest.mark.parametrize("name", ["finder.onnx.gz", "numerals.onnx.gz"])
@pytest.mark.parametrize("kept", [None, 0, 5000])
def test_a_missing_or_damaged_model_is_named(tmp_path, capsys, monkeypatch, name, kept):
    model = shutil.copytree(models.SHIPPED, tmp_path / "models") / name
    monkeypatch.setattr(models, "SHIPPED", model.parent)
    if kept is None:
        model.unlink()
    else:
        model.write_bytes(model.read_bytes()[:kept])
    status, lines, err = read(capsys, tmp_path / "a.jpg")
    assert (status, lines) == (1, [])
    assert f"{name} is missing or damaged" in err
