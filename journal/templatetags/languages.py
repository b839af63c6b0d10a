"""Tags that write numbers, dates and sentences in the reader's language."""

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from journal.language import locales, sentences

register = template.Library()
register.simple_tag(locales.decimal_mark)
register.filter(locales.written)
register.filter(locales.whole_number)
register.filter(sentences.worded)


@register.simple_tag
def page_language() -> str:
    return locales.language()


@register.filter
def typed_sum(stored: str) -> str:
    """A stored sum, with the decimal mark that the reader would type."""
    return locales.swap_marks(stored)


@register.simple_tag
def say_count(name: str, singular: str, plural: str) -> SafeString:
    """The attributes that `sayCount` reads: one for each plural form that the language has."""
    samples = locales.plural_samples()
    forms = ((name, form, ngettext(singular, plural, n)) for form, n in samples.items())
    return format_html_join(" ", 'data-say-{}-{}="{}"', forms)
