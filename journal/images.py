"""Turns a photo as a camera saved it into upright sRGB JPEGs that carry no metadata."""

import io
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

MOST_BYTES = 50_000_000
MOST_PIXELS = 120_000_000

_LARGE_EDGE = 1800
_SMALL_EDGE = 520
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")  # The JPEG reader also opens MPO.
_EXTENSIONS = {"JPEG": "jpg", "MPO": "jpg", "HEIF": "heic"}

register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # `prepare` has its own limit, with a clearer message.


class ImageError(ValueError):
    """The message finishes a sentence that starts with the file's name."""


@dataclass(frozen=True)
class Picture:
    large: bytes
    small: bytes
    width: int
    height: int
    extension: str


def check_size(byte_count: int) -> None:
    if byte_count > MOST_BYTES:
        raise ImageError(f"is larger than {MOST_BYTES // 1_000_000} MB")


def prepare(file: IO[bytes]) -> Picture:
    try:
        source = Image.open(file, formats=_FORMATS)
        if source.width * source.height > MOST_PIXELS:
            raise ImageError(f"has more than {MOST_PIXELS // 1_000_000} megapixels")
        image = _in_srgb(_shrunk_upright(source))
    except ImageError:
        raise
    except UnidentifiedImageError:
        raise ImageError("is not a JPEG, HEIC, PNG, WebP or AVIF picture") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise ImageError("is damaged or incomplete") from error

    (width, height), large = image.size, _as_jpeg(image)
    image.thumbnail((_SMALL_EDGE, _SMALL_EDGE))
    kind = str(source.format)
    return Picture(large, _as_jpeg(image), width, height, _EXTENSIONS.get(kind, kind.lower()))


def _shrunk_upright(image: Image.Image) -> Image.Image:
    # A JPEG can be decoded at a fraction of its size, if asked for in its own proportions.
    scale = _LARGE_EDGE / max(image.size)
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white.
        image = image.point(lambda level: level / 257).convert("L")
    if image.mode in ("1", "P") or image.has_transparency_data:
        image = image.convert("RGBA")
    image.thumbnail((_LARGE_EDGE, _LARGE_EDGE))
    return ImageOps.exif_transpose(image)


def _in_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    if profile:
        # A broken profile costs a little accuracy of colour; it should not cost the photo.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB")
                or image
            )
    return image.convert("RGB")


def _as_jpeg(image: Image.Image) -> bytes:
    image.info = {}
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=84)
    return encoded.getvalue()
