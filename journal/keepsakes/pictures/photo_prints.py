"""Photos and diagrams, as instant prints that lie askew."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from journal.images import fonts
from journal.keepsakes.pictures.content import MOST_PRINTS, Content
from journal.models import Photo

PAPER = "#fffefb"
_INK = "#26231d"
# Both are by the number of prints. A shape is the least and most height, as a share of the width.
_WIDTHS = {1: 700, 2: 440, 3: 304}
_SHAPES = {1: (0.6, 0.9), 2: (0.75, 1.25), 3: (1, 1.25)}
_DIAGRAM_SHARE = 1.3  # A diagram beside a photo is this much wider, since it has to be read.
_TILTS = (2.5, -2, 1.5)
_BORDER = 14
_FOOT = 52
_CAPTION_LINE = 32
_MOST_CAPTION_LINES = 20  # This is enough for the longest caption under the narrowest print.
_SHADOW = 24


def row_of_prints(content: Content) -> list[Image.Image]:
    """The prints from left to right. Each has room for its shadow, so neighbours overlap."""
    diagrams = content.diagrams[:MOST_PRINTS]
    room = MOST_PRINTS - len(diagrams)
    if diagrams:  # They are drawn wider, which takes the room of one photo.
        room -= 1
    photos = list(_opened(content.photos[: max(room, 0)]))
    if not (count := len(diagrams) + len(photos)):
        return []
    share = _DIAGRAM_SHARE if diagrams and photos else 1
    width = _WIDTHS[count]
    pictures = [(each.draw(round(width * share)), each.caption) for each in diagrams]
    pictures += [
        (_cropped(image, round(width * (2 - share)), count), photo.caption)
        for photo, image in photos
    ]
    return [
        _askew(_framed(image, fonts.spell(caption, content.names)), tilt)
        for (image, caption), tilt in zip(pictures, _TILTS, strict=False)
    ]


def _opened(photos: Sequence[Photo]) -> Iterator[tuple[Photo, Image.Image]]:
    for photo in photos:
        rendition = photo.small if len(photos) == MOST_PRINTS else photo.large
        with suppress(OSError), rendition.open() as file:  # A lost file leaves no gap.
            image = Image.open(file)
            image.draft("RGB", (_WIDTHS[len(photos)],) * 2)
            yield photo, image.convert("RGB")


def _cropped(image: Image.Image, width: int, count: int) -> Image.Image:
    least, most = _SHAPES[count]
    shape = min(max(image.height / image.width, least), most)
    size = (width, round(width * shape))
    from_the_top = 0 if image.height > image.width else 0.4  # A portrait's faces are high up.
    return ImageOps.fit(image, size, Image.Resampling.BICUBIC, centering=(0.5, from_the_top))


def _framed(image: Image.Image, caption: str) -> Image.Image:
    """The frame's foot grows to hold the whole caption, clear of the next print's edge."""
    font = fonts.font("italic", 26)
    lines = fonts.wrap(caption, font, image.width - 4 * _BORDER, _MOST_CAPTION_LINES)
    foot = _FOOT + _CAPTION_LINE * len(lines[1:])
    framed = ImageOps.expand(image, (_BORDER, _BORDER, _BORDER, foot), PAPER)
    for index, line in enumerate(lines):
        centre = (framed.width / 2, _BORDER + image.height + _FOOT / 2 + index * _CAPTION_LINE)
        ImageDraw.Draw(framed).text(centre, line, _INK, font, anchor="mm")
    return framed


def _askew(framed: Image.Image, degrees: float) -> Image.Image:
    degrees *= min(1, framed.width / framed.height)  # A tall print would lean over its neighbour.
    padded = ImageOps.expand(framed.convert("RGBA"), _SHADOW, (0, 0, 0, 0))
    tilted = padded.rotate(degrees, Image.Resampling.BILINEAR, expand=True)
    shadow = Image.new("RGBA", tilted.size)
    darkness = tilted.getchannel("A").point(lambda alpha: alpha * 2 // 5)
    shadow.putalpha(darkness.filter(ImageFilter.BoxBlur(8)))
    shadow.alpha_composite(tilted, source=(0, 6))
    return shadow
