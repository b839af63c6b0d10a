"""A winner's grid with its scoring paths, for the picture of a result."""

from functools import partial
from operator import itemgetter

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageOps

from journal.images import fonts
from journal.keepsakes.pictures.content import Diagram
from journal.keepsakes.pictures.photo_prints import PAPER
from journal.models import Play
from scorepad.arboretum.reports import report_on
from scorepad.arboretum.sections import ShownCard, ShownPath
from scorepad.models import Pad

# Each hue has an ink and a tint, as in tokens.css.
_HUES = {
    "blue": ("#1f5c99", "#dbe9f7"),
    "yellow": ("#7a5c00", "#fbefb8"),
    "pink": ("#a8306b", "#fbdfec"),
    "grey": ("#55585c", "#ecedee"),
    "purple": ("#63399e", "#e8def7"),
    "orange": ("#a64a00", "#fde2c6"),
    "brown": ("#664322", "#ebdcc9"),
    "red": ("#b0231d", "#fbdad6"),
    "olive": ("#52690b", "#e8f2c4"),
    "green": ("#17633c", "#d3ecdc"),
}
_IDLE_EDGE = "#d8ceb4"
# These are the steps from card to card. The grid is drawn large and reduced, for smooth edges.
_ACROSS, _DOWN = 150, 174
_HALF_WIDTH, _HALF_HEIGHT = 55, 67
_LANE = 18  # Paths that share a step run side by side.


def winning_grids(play: Play) -> list[Diagram]:
    """Returns one for each winner whose cards were entered, unless typed scores overrule them."""
    pad: Pad | None = getattr(play, "pad", None)
    if not pad or pad.sheet.calculator != "arboretum":
        return []
    report = report_on(pad)
    if report.is_overruled:
        return []
    paths = [path for section in report.sections for path in section["paths"]]
    scored = [path for path in paths if path["standing"] == "scored"]
    diagrams = []
    for side in play.winners():
        if own := [path for path in scored if path["player"]["key"] == side.key]:
            title = _("The arboretum of %(name)s") % {"name": side}
            diagrams.append(Diagram(title, partial(_draw, own)))
    return diagrams


def _draw(paths: list[ShownPath], width: int) -> Image.Image:
    grid = paths[0]["cards"]
    rows, columns = [card["row"] for card in grid], [card["column"] for card in grid]
    size = ((max(columns) - min(columns) + 1) * _ACROSS, (max(rows) - min(rows) + 1) * _DOWN)
    image = Image.new("RGB", size, PAPER)
    pen = ImageDraw.Draw(image)

    def centre(card: ShownCard, aside: float = 0) -> tuple[float, float]:
        x = (card["column"] - min(columns) + 0.5) * _ACROSS
        y = (card["row"] - min(rows) + 0.5) * _DOWN
        return x + aside, y + aside

    on_a_path: set[tuple[float, float]] = set()
    for lane, path in enumerate(paths):
        aside = (lane % 5 - (min(len(paths), 5) - 1) / 2) * _LANE
        steps = sorted((c for c in path["cards"] if c["step"] is not None), key=itemgetter("step"))
        pen.line([centre(card, aside) for card in steps], _HUES[steps[0]["colour"]][0], _LANE - 2)
        on_a_path.update(map(centre, steps))
    for card in grid:
        x, y = centre(card)
        ink, tint = _HUES[card["colour"]]
        box = (x - _HALF_WIDTH, y - _HALF_HEIGHT, x + _HALF_WIDTH, y + _HALF_HEIGHT)
        if (x, y) in on_a_path:
            pen.rounded_rectangle(box, 20, fill=tint, outline=ink, width=6)
        else:
            pen.rounded_rectangle(box, 20, fill=PAPER, outline=_IDLE_EDGE, width=3)
        pen.text((x, y + 10), str(card["value"]), ink, fonts.font("serif", 66), "ms")
        pen.text((x, y + 50), card["code"], ink, fonts.font("sans", 32), "ms")
    height = min(width, round(width * image.height / image.width))
    return ImageOps.pad(image, (width, max(height, width // 3)), Image.Resampling.BOX, PAPER)
