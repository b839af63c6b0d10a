"""Opens each kind of picture, up to the size whose decoding takes about 400 MB.

Decoders give up on a file over one bad tag, so they are not shown the tags.
"""

import io
import re
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import pillow_heif
from PIL import AvifImagePlugin, ExifTags, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from journal.images import MOST_PIXELS, TOO_COSTLY, ImageError

_Box = tuple[int, int, int, int]

_LONGEST_EDGE = 65_535  # Decoders also pay by the row and by the column.
_MOST_SCANS = 100  # Each is a pass over the whole of a JPEG. Encoders write about ten.
_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")
_PNG_TAG = re.compile(
    rb"IHDR|tRNS|iCCP|eXIf|(tEXt|zTXt|iTXt)(exif|Raw profile type exif|XML:com\.adobe\.xmp)\0"
)

# Each thread's stack counts towards the limit on memory.
AvifImagePlugin.DEFAULT_MAX_THREADS = pillow_heif.options.DECODE_THREADS = 2


@dataclass(frozen=True)
class Source:
    extension: str
    size: tuple[int, int]
    crop: Callable[[_Box], Image.Image]
    profile: bytes | None
    orientation: int = 1


def read(content: bytes, edge: int) -> Source:
    """The picture may come smaller than it is, but not with its longer side under `edge`."""
    if content.startswith(b"\xff\xd8\xff"):
        return _jpeg(content, edge)
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return _png(content)
    if content[:4] + content[8:12] == b"RIFFWEBP":
        return _webp(content)
    if content[4:8] == b"ftyp":
        brands = content[8 : min(int.from_bytes(content[:4]), 256)]
        if re.search(rb"avi[fs]", brands):
            return _avif(content)
        if re.search(rb"he[iv][cxms]|m[is]f1", brands):
            return _heic(content)
    raise ImageError("is not a JPEG, HEIC, PNG, WebP or AVIF picture")


def _check(size: tuple[int, int], megapixels: int = MOST_PIXELS // 1_000_000) -> None:
    pixels = size[0] * size[1]
    if pixels > MOST_PIXELS:
        raise ImageError(f"has more than {MOST_PIXELS // 1_000_000} megapixels")
    if pixels > megapixels * 1_000_000:
        raise ImageError(f"has more than {megapixels} megapixels, the most for its kind of picture")
    if max(size) > _LONGEST_EDGE:
        raise ImageError(f"is more than {_LONGEST_EDGE:,} pixels wide or tall")


def _source(extension: str, image: Image.Image, tags: dict[Any, Any]) -> Source:
    return Source(extension, image.size, image.crop, tags.get("icc_profile"), _orientation(tags))


def _orientation(tags: dict[Any, Any]) -> int:
    """Reads this one entry, where Pillow would stop at the first bad one before it."""
    with suppress(ValueError, TypeError, struct.error):
        as_text = tags.get("Raw profile type exif", "").split("\n", 3)[-1]
        exif = (tags.get("exif") or bytes.fromhex(as_text)).removeprefix(b"Exif\0\0")
        order = "<" if exif.startswith(b"II") else ">"
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, start)
        for at in range(start + 2, start + 2 + 12 * count, 12):
            tag, kind, _, value = struct.unpack_from(f"{order}HHI4s", exif, at)
            if tag == ExifTags.Base.Orientation:
                code = {1: "B", 4: "I", 9: "I"}.get(kind, "H")
                return int(struct.unpack_from(order + code, value)[0])
    xmp = tags.get("xmp") or tags.get("XML:com.adobe.xmp", "").encode()
    found = re.search(rb"tiff:Orientation(?:=[\"']|>)(\d)", xmp)
    return int(found[1]) if found else 1


def _jpeg(content: bytes, edge: int) -> Source:
    bare, at, code = bytearray(content[:2]), 2, 0
    tags: dict[str, bytes] = {}
    profile: dict[bytes, bytes] = {}
    while code != 0xDA:  # The first scan.
        if not (marker := _JPEG_MARKER.search(content, at)):
            raise EOFError
        start, code = marker.start(), marker[0][1]
        at = start + 2 + int.from_bytes(content[start + 2 : start + 4])
        body = content[start + 4 : at]
        # JFIF and Adobe say how the colours are encoded.
        if code < 0xE0 or re.match(rb"(?s)JFIF\0.{9}|Adobe.{7}", body):
            bare += content[start:at]
        elif body.startswith(b"Exif\0\0"):
            tags.setdefault("exif", body)
        elif body.startswith(b"http://ns.adobe.com/xap/1.0/\0"):
            tags["xmp"] = body
        elif body.startswith(b"ICC_PROFILE\0"):
            profile[body[12:13]] = body[14:]
    tags["icc_profile"] = b"".join(profile[number] for number in sorted(profile))
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(b"".join([bare, memoryview(content)[at:]])))

    _check(image.size)
    if image.info.get("progressive") or body[0] < image.layers:
        # With several scans, every sample is held until the last, in two bytes.
        samples = [across * down for _, across, down, _ in image.layer]
        _check(image.size, 180 * max(samples) // sum(samples))
        if content.count(b"\xff\xda", at, content.find(b"\xff\xd9", at)) > _MOST_SCANS:
            raise ImageError(TOO_COSTLY)
    # A JPEG can be decoded at a fraction of its size, if asked for in its own proportions.
    scale = edge / max(image.size)
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    return _source("jpg", image, tags)


def _png(content: bytes) -> Source:
    bare, whole, at = io.BytesIO(), io.BytesIO(content), 8
    bare.write(content[:at])
    tags = PngImagePlugin.PngStream(whole)
    while at + 8 <= len(content):
        length, kind = struct.unpack_from(">I4s", content, at)
        if kind in (b"IHDR", b"PLTE", b"IDAT", b"IEND"):
            bare.write(memoryview(content)[at : at + 12 + length])
        if _PNG_TAG.match(content, at + 4):
            with suppress(Exception):
                tags.call(kind, whole.seek(at + 8), length)
        at = len(content) if kind == b"IEND" else at + 12 + length
    bare.seek(0)
    image = PngImagePlugin.PngImageFile(bare)
    _check(image.size)
    if len(image.getbands()) > 1:
        _check(image.size, 80)
    if "transparency" in tags.im_info:
        image.info["transparency"] = tags.im_info["transparency"]
    return _source("png", image, tags.im_info)


def _webp(content: bytes) -> Source:
    # Opening sets aside two canvases, so the size is read first, from one of three headers.
    if content[12:16] == b"VP8X":
        size = [int.from_bytes(content[at : at + 3], "little") + 1 for at in (24, 27)]
    elif content[12:16] == b"VP8L":
        size = [(int.from_bytes(content[21:25], "little") >> at & 0x3FFF) + 1 for at in (0, 14)]
    else:
        size = [side & 0x3FFF for side in struct.unpack_from("<HH", content, 26)]
    _check((size[0], size[1]), 22)
    image = WebPImagePlugin.WebPImageFile(io.BytesIO(content))
    return _source("webp", image, image.info)


def _avif(content: bytes) -> Source:
    image = AvifImagePlugin.AvifImageFile(_without_tags(content))
    _check(image.size, 22)
    return _source("avif", image, image.info)


def _heic(content: bytes) -> Source:
    heic = pillow_heif.open_heif(_without_tags(content), remove_stride=False)
    if heic.has_alpha:
        _check(heic.size, 18)
    elif heic.info.get("chroma") in (422, 444):
        _check(heic.size, 24)
    else:
        _check(heic.size, 72 if heic.info["bit_depth"] == 8 else 51)
    pixels = memoryview(heic.data)  # Upright already. As one Pillow image it would cost double.
    pixel_bytes = len(Image.new(heic.mode, (1, 1)).tobytes())

    def crop(box: _Box) -> Image.Image:
        left, top, right, bottom = box
        rest = cast(bytes, pixels[top * heic.stride + left * pixel_bytes :])
        size = right - left, bottom - top
        return Image.frombytes(heic.mode, size, rest, "raw", heic.mode, heic.stride)

    return Source("heic", heic.size, crop, heic.info.get("icc_profile"))


def _without_tags(content: bytes) -> io.BytesIO:
    """Hides the EXIF and XMP of a whole HEIC or AVIF, which have their orientation elsewhere."""
    bare = io.BytesIO(content)
    for start, end in _boxes(content, b"meta", 0, len(content)):
        hidden = set()
        for item in re.compile(rb"(?s)infe\x02...(..)..(Exif|mime)").finditer(content, start, end):
            hidden.add(int.from_bytes(item[1]))
            bare.seek(item.start(2))
            bare.write(b"skip")
        for at, _ in _boxes(content, b"iloc", start + 4, end):
            # libheif would paint the tiles that are missing green.
            if any(last > len(content) for key, last in _ends(content, at) if key not in hidden):
                raise EOFError
    bare.seek(0)
    return bare


def _boxes(content: bytes, wanted: bytes, at: int, end: int) -> Iterator[tuple[int, int]]:
    while at + 16 <= min(end, len(content)):
        size, kind, long_size = struct.unpack_from(">I4sQ", content, at)
        header, size = (16, long_size) if size == 1 else (8, size)
        size = size if size >= header else end - at
        if kind == wanted:
            yield at + header, at + size
        at += size


def _ends(content: bytes, at: int) -> Iterator[tuple[int, int]]:
    """Each item in an `iloc` box, with where in the file each piece of it ends."""

    def take(size: int) -> int:
        nonlocal at
        at += size
        return int.from_bytes(content[at - size : at])

    version = take(4) >> 24
    offset_size, length_size = divmod(take(1), 16)
    base_size, index_size = divmod(take(1), 16)
    key_size = 4 if version == 2 else 2
    for _ in range(min(take(key_size), 65_535)):
        key, method, _, base = take(key_size), take(2 if version else 0), take(2), take(base_size)
        for _ in range(take(2)):
            take(index_size if version else 0)
            last = base + take(offset_size) + take(length_size)
            if method == 0:  # Otherwise it is not counted from the start of the file.
                yield key, last
