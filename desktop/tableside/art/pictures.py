"""The table's own pictures, made fit to keep: cropped, small, and with nothing but their pixels."""

import io
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from tableside.art.photos import NotAPhoto, PhotoError, TooLarge, Unreadable, read_photo

Shape = Literal["portrait", "backdrop", "handout"]


class Frame(NamedTuple):
    width: int
    height: int
    above: float | None
    """The share of what is cropped from the height that comes off the top; None to crop nothing."""
    most_bytes: int


FRAMES: dict[Shape, Frame] = {
    "portrait": Frame(512, 512, 0.25, 48_000),  # faces are near the top
    "backdrop": Frame(1920, 1080, 0.5, 160_000),
    "handout": Frame(1920, 1440, None, 400_000),
}
QUALITIES = (85, 72, 60, 45)
SMALLER = 0.75
LONGEST, MOST_BYTES, MOST_SCANS, MOST_PNG_PIXELS = 2048, 1_000_000, 64, 120_000_000
"""Of pictures that were fitted elsewhere."""
_HARMLESS = re.compile(r"jfif\w*|progress\w+|interlace|transparency|dpi|aspect|gamma|srgb|chrom\w+")
"""What Pillow may find beside the pixels that tells nothing of where a picture is from."""


def fitted(source: Path | bytes, shape: Shape, name: str = "What was pasted") -> bytes:
    """A JPEG, or a PNG for a portrait that is partly clear. Raises `PhotoError`."""
    if isinstance(source, Path):
        name = f"“{source.name}”"
        if source.exists() and not source.is_file():
            raise NotAPhoto(f"{name} is not a file. Choose a picture.")
    frame = FRAMES[shape]
    photo = read_photo(source, name, 2 * frame.height)
    picture = _in_srgb(_sized(photo, frame))
    if picture.mode == "RGBA" and (shape != "portrait" or _is_opaque(picture)):
        ground = Image.new("RGBA", picture.size, "white" if shape == "handout" else "black")
        picture = Image.alpha_composite(ground, picture).convert("RGB")
    return _within(picture, frame.most_bytes)


def _is_opaque(picture: Image.Image) -> bool:
    return picture.mode == "RGB" or picture.getchannel("A").getextrema() == (255, 255)


def _sized(photo: Image.Image, frame: Frame) -> Image.Image:
    if frame.above is None:
        photo.thumbnail((frame.width, frame.height), Image.Resampling.LANCZOS)
        return photo
    scale = min(1, photo.width / frame.width, photo.height / frame.height)
    size = max(1, round(frame.width * scale)), max(1, round(frame.height * scale))
    return ImageOps.fit(photo, size, Image.Resampling.LANCZOS, centering=(0.5, frame.above))


def check_fitted(pictures: Mapping[str, bytes]) -> None:
    """Whether pictures from elsewhere, by name, can be kept as they are. Raises `PhotoError`.
    Every header is read before anything is decoded, which bounds the time that this takes."""
    opened, png_pixels = {}, 0
    try:
        for name, content in pictures.items():
            picture = opened[name] = Image.open(io.BytesIO(content), formats=("JPEG", "PNG"))
            if max(picture.size) > LONGEST or len(content) > MOST_BYTES:
                raise PhotoError(f"“{name}” is over {LONGEST} pixels across or down, or over 1 MB.")
            if picture.format == "PNG":
                png_pixels += picture.width * picture.height
            elif content.count(b"\xff\xda") > MOST_SCANS:
                raise ValueError("it has too many scans")
            if png_pixels > MOST_PNG_PIXELS:
                raise PhotoError(f"with “{name}”, the PNGs come to over 120 megapixels.")
        for name in pictures:
            with opened.pop(name) as picture:
                picture.draft(None, (1, 1))
                picture.load()
    except UnidentifiedImageError:
        raise NotAPhoto(f"“{name}” is not a JPEG or a PNG.") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise TooLarge(f"“{name}”") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise Unreadable(f"“{name}”", error) from error


def without_metadata(content: bytes, name: str) -> bytes:
    """One that passed `check_fitted`. If it came straight from a camera it is saved afresh, and
    upright: a web page of the story would otherwise say where it was taken."""
    with Image.open(io.BytesIO(content), formats=("JPEG", "PNG")) as picture:
        if picture.format == "PNG":
            picture.load()  # its text may come after its pixels
        segments = {kind for kind, _ in getattr(picture, "applist", ())}
        if segments <= {"APP0"} and all(_HARMLESS.fullmatch(str(key)) for key in picture.info):
            return content
    photo = _in_srgb(read_photo(content, name, LONGEST))
    photo = photo.convert("RGB") if _is_opaque(photo) else photo
    return _within(photo, FRAMES["handout"].most_bytes)


def _in_srgb(picture: Image.Image) -> Image.Image:
    """A phone's wide colours would look dull once their profile is gone."""
    if profile := picture.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # it is broken, or was for the grey or CMYK original
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, inPlace=True)
    picture.info = {}
    return picture


def _within(picture: Image.Image, most_bytes: int) -> bytes:
    while True:
        for quality in QUALITIES if picture.mode == "RGB" else (0,):
            file = io.BytesIO()
            if quality:
                picture.save(file, "JPEG", quality=quality, optimize=True)
            else:
                picture.quantize().save(file, "PNG")
            if file.tell() <= most_bytes:
                return file.getvalue()
        picture = ImageOps.scale(picture, SMALLER, Image.Resampling.LANCZOS)
