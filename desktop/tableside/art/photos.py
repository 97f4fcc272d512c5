"""Reading a photo as a camera or a phone saved it."""

import io
import warnings
from pathlib import Path

from pi_heif import register_heif_opener
from PIL import Image, ImageOps, UnidentifiedImageError

from tableside.causes import cause_of

MOST_PIXELS = 100_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "HEIF", "PPM", "JPEG2000")

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class PhotoError(Exception):
    """Its text is a whole message, which names the file."""


class NotAPhoto(PhotoError):
    pass


class TooLarge(PhotoError):
    def __init__(self, name: object) -> None:
        super().__init__(f"{name} is over 100 megapixels. Save a smaller copy.")


class Unreadable(PhotoError):
    def __init__(self, name: object, error: Exception) -> None:
        if isinstance(error, OSError) and error.strerror:
            super().__init__(f"{name} cannot be read: {cause_of(error)}.")
        else:
            super().__init__(f"{name} is damaged: {str(error).strip()}.")


def read_photo(source: Path | bytes, name: str, long_side: int) -> Image.Image:
    """Upright, as RGB or RGBA. A JPEG is decoded at little more than `long_side`, for speed."""
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise TooLarge(name)
            scale = min(1, long_side / max(photo.size))
            photo.draft(None, (int(photo.width * scale) + 1, int(photo.height * scale) + 1))
            return _plain(photo)
    except UnidentifiedImageError:
        raise NotAPhoto(f"{name} is not a picture. Choose a JPEG, PNG, HEIC or WebP.") from None
    except Image.DecompressionBombError:
        raise TooLarge(name) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise Unreadable(name, error) from error


def _plain(photo: Image.Image) -> Image.Image:
    ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        photo = photo.convert("I").point(lambda level: level / 256).convert("L")
    if photo.mode == "F" and not photo.convert("L").point(lambda level: level > 1).getbbox():
        photo = photo.point(lambda level: level * 255)  # from 0 to 1, which would all be black
    return photo.convert("RGBA" if photo.has_transparency_data else "RGB")
