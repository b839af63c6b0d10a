"""Lays a picture out from the top down. It grows with what it holds."""

import io
import threading
from functools import cache
from string import punctuation

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from journal.images import fonts
from journal.keepsakes.pictures.content import Content, Row
from journal.keepsakes.pictures.photo_prints import row_of_prints

WIDTH = 1080
_SHORTEST = 1080
_TALLEST = 5200
_MARGIN = 64
_INNER = WIDTH - 2 * _MARGIN
_GREEN = "#24603f"
_RULE = "#4f8064"
_WHITE = "#fffdf8"
_GOLD = "#f6d68e"
_PALE = "#d3ecdc"
_LEADING = 1.25
_ROOMY_ROWS = 6
_GAP = 36  # This much is kept between a row's label and its value.
_BRAND = "Tallynight"
_one_at_a_time = threading.Lock()  # FreeType's fonts are shared, and are not for two threads.


def draw(content: Content) -> bytes:
    """The picture as a JPEG. Its pixels are all new, so none of a photo's metadata comes along."""
    with _one_at_a_time:
        image = _Layout(content).finish()
    encoded = io.BytesIO()
    image.save(encoded, "JPEG", quality=90, subsampling="4:4:4")
    return encoded.getvalue()


def respelt_words(content: Content) -> list[str]:
    """The words that the picture cannot show as they were typed."""
    texts = [content.as_text(trophy=""), *(photo.caption for photo in content.photos)]
    with _one_at_a_time:
        words = [word.strip(punctuation) for word in fonts.lacking(" ".join(texts))]
    return list(dict.fromkeys(words))


class _Layout:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._image = Image.new("RGB", (WIDTH, _TALLEST), _GREEN)
        self._pen = ImageDraw.Draw(self._image)
        self._y: float = _MARGIN

    def finish(self) -> Image.Image:
        content = self._content
        self._paragraph(self._spelt(content.eyebrow).upper(), fonts.font("sans", 34), _GOLD, 2)
        self._y += 6
        self._headline(content.title)
        if content.subtitle:
            self._paragraph(self._spelt(content.subtitle), fonts.font("italic", 42), _PALE, 6)
        self._prints()
        self._rows()
        for line in filter(None, content.lines):
            self._y += 28
            self._paragraph(self._spelt(line), fonts.font("italic", 42), _PALE, 4)
        self._verdict()
        return self._image.crop((0, 0, WIDTH, round(self._y) + _MARGIN))

    def _headline(self, text: str) -> None:
        font, lines = _largest(self._spelt(text), (88, 76, 64), _INNER)
        self._y = self._write(lines, font, _WHITE)

    def _prints(self) -> None:
        prints = row_of_prints(self._content)
        self._y += 12 if prints else 48
        if not prints:
            return
        height = max(each.height for each in prints)
        width = sum(each.width for each in prints)
        overlap = (width - WIDTH + _MARGIN) / (len(prints) - 1) if len(prints) > 1 else 0
        x = (WIDTH - width + overlap * (len(prints) - 1)) / 2
        for each in prints:
            self._image.paste(each, (round(x), round(self._y + (height - each.height) / 2)), each)
            x += each.width - overlap
        self._y += height + 16

    def _rows(self) -> None:
        rows = self._content.rows
        size, padding, most_lines = (48, 26, 4) if len(rows) <= _ROOMY_ROWS else (40, 16, 2)
        for row in rows:
            self._pen.line((_MARGIN, self._y, WIDTH - _MARGIN, self._y), _RULE, 2)
            self._y += padding
            self._row(row, size, most_lines)
            self._y += padding

    def _row(self, row: Row, size: int, most_lines: int) -> None:
        """A value that does not fit beside its label goes under it."""
        serif = fonts.font("serif", size)
        sans = fonts.font("sans", size - 4)
        label = self._spelt(row.label)
        value = self._spelt(row.whole_value)
        room = _INNER - (size + 8) if row.has_trophy else _INNER
        is_beside = serif.getlength(label) + _GAP + sans.getlength(value) <= room
        below = self._write(fonts.wrap(label, serif, _INNER, most_lines // 2), serif, _WHITE)
        if not is_beside:
            self._y = below
        values = fonts.wrap(value, sans, room, most_lines, ending=row.figure)
        if row.has_trophy:
            left = WIDTH - _MARGIN - sans.getlength("".join(values[:1])) - size - 8
            self._image.paste(_GOLD, (round(left), round(self._y + size / 7)), _trophy(size))
        self._y = max(below, self._write(values, sans, _WHITE, size=size, is_at_right=True))

    def _verdict(self) -> None:
        """Writes the verdict at the foot of the picture, beside the brand."""
        label = self._content.verdict_label.upper()
        small = fonts.font("sans", 32)
        width = _INNER - small.getlength(_BRAND) - _GAP
        font, lines = _largest(self._spelt(self._content.verdict), (80, 66, 54), width)
        label_size = small.size if label else 0
        height = (label_size + font.size * len(lines)) * _LEADING
        self._y = max(self._y + 64, _SHORTEST - _MARGIN - height)
        self._paragraph(label, small, _GOLD, 1)
        self._y = self._write(lines, font, _WHITE)
        baseline = self._y - (font if lines else small).size * (_LEADING - 1)
        self._pen.text((WIDTH - _MARGIN, baseline), _BRAND, _PALE, small, anchor="rs")

    def _paragraph(self, text: str, font: FreeTypeFont, colour: str, most_lines: int) -> None:
        self._y = self._write(fonts.wrap(text, font, _INNER, most_lines), font, colour)

    def _write(
        self,
        lines: list[str],
        font: FreeTypeFont,
        colour: str,
        *,
        size: float = 0,
        is_at_right: bool = False,
    ) -> float:
        """Returns where the lines end. With a `size`, they share the baselines of such type."""
        size = size or font.size
        x, anchor = (WIDTH - _MARGIN, "rs") if is_at_right else (_MARGIN, "ls")
        for index, line in enumerate(lines):
            self._pen.text((x, self._y + size * (1 + index * _LEADING)), line, colour, font, anchor)
        return self._y + len(lines) * size * _LEADING

    def _spelt(self, text: str) -> str:
        return fonts.spell(text, self._content.names)


def _largest(text: str, sizes: tuple[int, ...], width: float) -> tuple[FreeTypeFont, list[str]]:
    """The largest serif in which the text takes one line, or else the smallest, and its lines."""
    choices = [fonts.font("serif", size) for size in sizes]
    font = next((font for font in choices if font.getlength(text) <= width), choices[-1])
    return font, fonts.wrap(text, font, width, most_lines=3)


@cache
def _trophy(size: int) -> Image.Image:
    """A mask like `img/trophy.svg`, drawn large and reduced for smooth edges."""
    mask = Image.new("L", (240, 240))
    pen = ImageDraw.Draw(mask)
    pen.rounded_rectangle((18, 40, 222, 124), 56, None, 255, 17, corners=(False, False, True, True))
    pen.rounded_rectangle((60, 20, 180, 156), 59, 255, corners=(False, False, True, True))
    pen.rectangle((107, 150, 133, 182), 255)
    pen.rounded_rectangle((65, 180, 175, 220), 19, 255, corners=(True, True, False, False))
    return mask.resize((size, size), Image.Resampling.LANCZOS)
