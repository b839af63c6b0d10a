"""A pseudo-language, in which each marked text is its English between ⁅ and ⁆."""

import re
from functools import cache
from html.parser import HTMLParser

from babel.messages import Catalog
from django.apps import apps
from django.db.models import CharField, TextField
from django.utils.dates import MONTHS, MONTHS_3, WEEKDAYS, WEEKDAYS_ABBR
from django.utils.translation import override

from scripts import translations

CODE = "eo"  # Any that Django and Babel know, and that has no catalogue here.
READ_ATTRIBUTES = re.compile(r"alt|title|placeholder|label|aria-label|data-say-.*")
_MARKED = re.compile(r"⁅[^⁅⁆]*⁆")


@cache
def catalogue():
    pseudo = Catalog(CODE, fuzzy=False)
    with override(None):
        of_dates = [
            str(n) for names in (MONTHS, MONTHS_3, WEEKDAYS, WEEKDAYS_ABBR) for n in names.values()
        ]
    for name in of_dates:
        pseudo.add(name, f"⁅{name}⁆")
    for message in filter(lambda message: message.id, translations.messages_in_source()):
        forms = tuple(f"⁅{form}⁆" for form in translations.forms_of(message.id))
        pseudo.add(message.id, forms if message.pluralizable else forms[0], context=message.context)
    return translations.compiled(pseudo)


def without_marked(text):
    while (rest := _MARKED.sub(" ", text)) != text:
        text = rest
    return text


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._skipped = [], None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if not self._skipped and (
            tag in ("script", "style", "code") or attributes.get("translate") == "no"
        ):
            self._skipped = tag
        self.texts += [
            text or "" for name, text in attributes.items() if READ_ATTRIBUTES.fullmatch(name)
        ]

    def handle_endtag(self, tag):
        self._skipped = None if tag == self._skipped else self._skipped

    def handle_data(self, data):
        self.texts += [] if self._skipped else [data]


def texts_in(markup):
    """What people read or hear, but for code and what is marked `translate="no"`."""
    reader = _Reader()
    reader.feed(markup)
    return reader.texts


def peoples_words():
    """Every text in the journal that somebody typed, the longest first."""
    games = apps.get_model("journal", "Game").objects
    typed = {tag for tags in games.values_list("tags", flat=True) for tag in tags}
    for model in apps.get_app_config("journal").get_models():
        for field in model._meta.fields:
            is_typed = isinstance(field, CharField | TextField) and not field.choices
            if is_typed and field.name not in ("reason", "description", "name_key"):
                typed.update(model._base_manager.values_list(field.name, flat=True))
    typed.update(apps.get_model("scorepad", "OwnSheet").objects.values_list("name", flat=True))
    lines = {line for text in typed for line in text.splitlines() if len(line) > 1}
    return sorted(lines, key=len, reverse=True)


def unmarked(markup, allowed=()):
    """The texts of a page that have a word which is neither marked nor among those allowed."""
    known = "|".join(re.escape(text) for text in [*allowed, "Tallynight", "kaj", "aŭ"])
    pattern = re.compile(rf"(?<!\w)(?:{known})(?!\w)|https?://\S+")
    rests = {" ".join(pattern.sub(" ", text).split()) for text in texts_in(without_marked(markup))}
    return sorted(rest for rest in rests if re.search(r"[^\W\d_]{2}", rest))
