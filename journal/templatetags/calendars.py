"""The nights of a calendar's month. A template's own loop is too slow for a year of them."""

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from journal.charts.calendar import Month
from journal.templatetags.journal import day

register = template.Library()


@register.simple_tag
def night_marks(month: Month, listed: str) -> SafeString:
    """Each night's mark in the chart. `listed` is the address of the plays, with a query."""
    markup = (
        '<a href="{}" tabindex="-1" data-count="{}">'
        '<rect class="shade-{}" x="{}" width="7.5" height="10" rx="1.5">'
        "<title>{}</title></rect></a>"
    )
    marks = (
        (
            f"{listed}&{mark.query}",
            mark.plays,
            mark.shade,
            mark.x,
            f"{day(mark.date)}: {mark.plays_in_words}",
        )
        for mark in month.nights
    )
    return format_html_join("", markup, marks)


@register.simple_tag
def night_links(month: Month, listed: str) -> SafeString:
    """The same links as text, each named by its day of the month."""
    links = ((f"{listed}&{mark.query}", mark.date.day) for mark in month.nights)
    return format_html_join(", ", '<a href="{}">{}</a>', links)
