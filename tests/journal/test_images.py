import io
import struct
import subprocess
import sys
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import pillow_heif
import pytest
from PIL import Image, ImageChops, ImageCms, ImageOps, ImageStat

from journal import images
from tests.tables import picture

KINDS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"]
DAMAGED = "is damaged or incomplete"
TOO_COSTLY = "takes too much memory or time to read"
SIDEWAYS = (274, 3, 1, b"\0\6\0\0")


def encode(image, kind, **options):
    return picture(image, kind=kind, **options).read()


def large(content):
    return Image.open(io.BytesIO(images.prepare(io.BytesIO(content)).large))


def refusal(content):
    with pytest.raises(images.ImageError) as caught:
        images.prepare(io.BytesIO(content))
    return str(caught.value)


def sideways():
    image = Image.new("RGB", (120, 80), "blue")
    image.paste("red", (0, 0, 60, 80))
    return image


def assert_upright(content):
    image = large(content)
    assert image.size == (80, 120)
    assert image.getpixel((40, 10)) == pytest.approx((255, 0, 0), abs=12)
    assert not image.getexif()


def directory(*entries):
    packed = b"".join(struct.pack(">HHI4s", *entry) for entry in entries)
    return struct.pack(">H", len(entries)) + packed + bytes(4)


def exif(*entries):
    return b"Exif\0\0MM\0*\0\0\0\x08" + directory(*entries)


def segment(code, body):
    return struct.pack(">BBH", 255, code, len(body) + 2) + body


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def tagged(kind, tags):
    """Encoders mend or refuse bad tags, so these take the place of good ones afterwards."""
    good = exif(SIDEWAYS, (40000, 7, 100, struct.pack(">I", 38))) + b"x" * 100
    content = encode(sideways(), kind, exif=good)
    start = content.index(b"MM\0*")
    return content[:start] + tags[6:].ljust(100, b"\0") + content[start + 100 :]


ODD_EXIF = {
    "text for a number": exif(SIDEWAYS, (34853, 4, 1, b"\0\0\0\x26")) + directory((5, 2, 2, b"0")),
    "text for a time": exif(SIDEWAYS, (34853, 4, 1, b"\0\0\0\x26")) + directory((7, 2, 4, b"9:0")),
    "a value past the end": exif((271, 2, 99, b"\x7f\0\0\0"), SIDEWAYS),
    "a long orientation": exif((274, 4, 1, b"\0\0\0\6"), (282, 2, 1, b""), (296, 3, 1, b"\0\2")),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("fault", ODD_EXIF)
def test_a_bad_tag_costs_neither_the_photo_nor_its_orientation(kind, fault):
    assert_upright(tagged(kind, ODD_EXIF[fault]))


@pytest.mark.parametrize("kind", KINDS)
def test_a_photo_is_kept_when_no_tag_can_be_read(kind):
    has_own_orientation = kind in ("AVIF", "HEIF")
    size = (80, 120) if has_own_orientation else (120, 80)
    assert large(tagged(kind, b"Exif\0\0nonsense")).size == size
    junk = b"\xff\xfe<tiff:Orientation"
    assert large(encode(sideways(), kind, xmp=junk, icc_profile=junk)).size == (120, 80)


@pytest.mark.parametrize(
    ("code", "body"),
    [
        (0xE0, b"JFIF"),
        (0xE2, b"ICC_PROFILE\0"),
        (0xE2, b"MPF\0MM\0*\0\0\0\x08" + directory((45057, 4, 1, b"\0\0\0\2"), (45058, 7, 1, b""))),
        (0xED, b"Photoshop 3.0\x008BIM\4\4"),
        (0xEE, b"Adobe"),
    ],
)
def test_a_bad_jpeg_segment_is_passed_over(code, body):
    content = encode(sideways(), "JPEG", exif=exif(SIDEWAYS))
    assert_upright(content[:2] + segment(code, body) + content[2:])


@pytest.mark.parametrize("at", [33, -12], ids=["before the pixels", "after them"])
def test_bad_png_chunks_are_passed_over(at):
    bad = [
        chunk(b"iCCP", b"name\0\7"),
        chunk(b"zTXt", b"XML:com.adobe.xmp\0\0" + zlib.compress(bytes(2_000_000))),
        chunk(b"tEXt", b"transparency\0yes"),
        chunk(b"tEXt", b"icc_profile\0none"),
        chunk(b"pHYs", b""),
        chunk(b"tRNS", b""),
        chunk(b"tIME", bytes(7))[:-4] + bytes(4),
        chunk(b"eXIf", exif(SIDEWAYS)[6:]),
    ]
    content = encode(sideways(), "PNG")
    assert_upright(content[:at] + b"".join(bad) + content[at:])


def test_orientation_is_found_in_xmp_and_in_a_pngs_text():
    xmp = b'<x tiff:Orientation="6"/>'
    assert_upright(encode(sideways(), "JPEG", xmp=xmp, exif=b"Exif\0\0nonsense"))
    content = encode(sideways(), "PNG")
    as_text = b"Raw profile type exif\0\nexif\n32\n" + exif(SIDEWAYS).hex().encode()
    for text in (as_text, b"XML:com.adobe.xmp\0" + xmp):
        assert_upright(content[:33] + chunk(b"tEXt", text) + content[33:])


@pytest.mark.parametrize("orientation", range(10))
def test_every_orientation_is_followed(orientation):
    image = sideways()
    image.paste("white", (0, 0, 120, 24))
    tags = b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 274, 3, 1, orientation, 0)
    content = encode(image, "JPEG", exif=tags)
    assert_alike(large(content), ImageOps.exif_transpose(Image.open(io.BytesIO(content))))


def assert_alike(image, expected):
    assert image.size == expected.size
    assert max(ImageStat.Stat(ImageChops.difference(image, expected)).mean) < 3


@pytest.mark.parametrize("kind", KINDS)
def test_each_format_keeps_its_extension_and_profile(kind):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    made = images.prepare(picture(sideways(), kind=kind, icc_profile=swapped))
    assert made.extension == {"JPEG": "jpg", "HEIF": "heic"}.get(kind, kind.lower())
    assert Image.open(io.BytesIO(made.large)).getpixel((9, 9)) == pytest.approx((0, 0, 255), abs=20)


@pytest.mark.parametrize(
    ("image", "kind", "options", "colour"),
    [
        (Image.new("P", (70, 70)), "PNG", {"transparency": 0}, (255, 255, 255)),
        (Image.new("RGB", (70, 70)), "PNG", {"transparency": (0, 0, 0)}, (255, 255, 255)),
        (Image.new("RGB", (70, 70), "red"), "JPEG", {"keep_rgb": True}, (255, 0, 0)),
        (Image.new("RGBA", (70, 70)), "HEIF", {}, (255, 255, 255)),
        (Image.new("I;16", (70, 70), 32896), "HEIF", {}, (128, 128, 128)),
        (Image.new("L", (70, 70), 128), "HEIF", {}, (128, 128, 128)),
    ],
)
def test_transparency_and_colour_encoding_are_kept(image, kind, options, colour):
    assert large(encode(image, kind, **options)).getpixel((69, 69)) == pytest.approx(colour, abs=4)


@pytest.mark.parametrize("kind", ["PNG", "HEIF"])
def test_a_picture_shrunk_in_tiles_has_no_seams(kind):
    image = Image.radial_gradient("L").resize((5501, 275)).convert("RGB")
    assert_alike(large(encode(image, kind)), image.resize((1800, 90)))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *((kind, {}) for kind in KINDS),
        ("JPEG", {"progressive": True}),
        ("WEBP", {"lossless": True}),
        ("HEIF", {"tile_size": 64}),
    ],
)
def test_a_file_cut_short_is_refused(kind, options):
    content = encode(Image.effect_noise((128, 128), 50).convert("RGB"), kind, **options)
    for length in (40, len(content) // 2, len(content) - 50):
        assert refusal(content[:length]) == DAMAGED
    assert large(content + b"a maker's own trailer").size == (128, 128)


def test_a_video_is_not_taken_for_a_damaged_photo():
    video = b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom"
    assert refusal(video) == "is not a JPEG, HEIC, PNG, WebP or AVIF picture"


def jpeg_claiming(size, mode="RGB", one_scan_each=False, **options):
    content = bytearray(encode(Image.new(mode, (16, 16)), "JPEG", **options))
    frame = content.index(b"\xff\xc2" if options.get("progressive") else b"\xff\xc0")
    struct.pack_into(">HH", content, frame + 5, *reversed(size))
    if one_scan_each:
        scan = content.index(b"\xff\xda")
        content[scan : scan + 14] = segment(0xDA, b"\1\1\0\0\x3f\0")
    return content


def png_claiming(size, depth=8, colour=6):
    header = chunk(b"IHDR", struct.pack(">IIBB3x", *size, depth, colour))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"")


def webp_claiming(size, mode="RGB", **options):
    content = bytearray(encode(Image.new(mode, (16, 16)), "WEBP", **options))
    width, height = size
    if content[12:16] == b"VP8X":
        content[24:30] = (width - 1 | height - 1 << 24).to_bytes(6, "little")
    elif content[12:16] == b"VP8L":
        struct.pack_into("<I", content, 21, width - 1 | height - 1 << 14)
    else:
        struct.pack_into("<HH", content, 26, *size)
    return content


def boxes_claiming(size, mode="RGB", kind="HEIF", **options):
    if kind == "HEIF":
        encoded = io.BytesIO()
        pillow_heif.from_bytes(mode, (64, 64), bytes(64 * 64 * 8)).save(encoded, **options)
        content = encoded.getvalue()
    else:
        content = encode(Image.new(mode, (64, 64)), kind)
    old, new = (struct.pack(">4s4xII", b"ispe", *sides) for sides in ((64, 64), size))
    return content.replace(old, new)


@pytest.mark.parametrize(
    ("claiming", "options", "megapixels"),
    [
        (jpeg_claiming, {"progressive": True, "subsampling": "4:2:2"}, 90),
        (jpeg_claiming, {"progressive": True, "subsampling": "4:4:4"}, 60),
        (jpeg_claiming, {"one_scan_each": True, "subsampling": "4:4:4"}, 60),
        (jpeg_claiming, {"progressive": True, "mode": "CMYK"}, 45),
        (png_claiming, {}, 80),
        (png_claiming, {"depth": 16, "colour": 2}, 80),
        (png_claiming, {"colour": 4}, 80),
        (webp_claiming, {}, 22),
        (webp_claiming, {"lossless": True}, 22),
        (webp_claiming, {"mode": "RGBA"}, 22),
        (boxes_claiming, {"kind": "AVIF"}, 22),
        (boxes_claiming, {"chroma": 420}, 72),
        (boxes_claiming, {"chroma": 420, "mode": "RGB;16"}, 51),
        (boxes_claiming, {"chroma": 444}, 24),
        (boxes_claiming, {"mode": "RGBA"}, 18),
    ],
)
def test_a_costly_kind_is_refused_by_its_header(claiming, options, megapixels):
    message = f"has more than {megapixels} megapixels, the most for its kind of picture"
    assert refusal(claiming((10_000, megapixels * 100 + 2), **options)) == message


@pytest.mark.parametrize("size", [(65_536, 1), (1, 65_536), (119_000_000, 1)])
def test_a_very_long_picture_is_refused(size):
    assert refusal(png_claiming(size, colour=0)) == "is more than 65,535 pixels wide or tall"


def test_the_largest_pictures_from_phones_are_kept():
    assert large(jpeg_claiming((12_000, 9000))).size == (1800, 1350)
    assert large(jpeg_claiming((8192, 6144), progressive=True)).size == (1800, 1350)
    screenshot = encode(Image.new("RGBA", (1440, 30_000)), "PNG", compress_level=1)
    assert large(screenshot).size == (86, 1800)
    assert large(encode(Image.new("L", (65_535, 1)), "PNG")).size == (1800, 1)


def test_a_jpeg_of_endless_scans_is_refused():
    content = encode(sideways(), "JPEG", progressive=True)
    last_scan = content[content.rindex(b"\xff\xda") : -2]
    assert refusal(content[:-2] + last_scan * 100 + content[-2:]) == TOO_COSTLY


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_decoding_is_held_to_its_memory(monkeypatch):
    monkeypatch.setattr(images, "_MOST_MEMORY", 100_000_000)
    assert refusal(png_claiming((8000, 6000))) == TOO_COSTLY
    assert large(encode(sideways(), "PNG")).size == (120, 80)


def test_decoding_is_held_to_its_time(monkeypatch):
    monkeypatch.setattr(images, "_MOST_SECONDS", 0)
    assert refusal(picture().read()) == TOO_COSTLY


def test_photos_sent_together_are_decoded_in_turn(monkeypatch):
    run, running, together = subprocess.run, threading.Lock(), threading.Barrier(4)

    def run_alone(*arguments, **options):
        assert running.acquire(blocking=False)
        done = run(*arguments, **options)
        running.release()
        return done

    def send(width):
        file = picture(Image.new("RGB", (width, 9)))
        together.wait()
        return images.prepare(file).width

    monkeypatch.setattr(subprocess, "run", run_alone)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(send, [1, 2, 3, 4])) == [1, 2, 3, 4]
