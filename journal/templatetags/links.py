"""Keep a page's links and forms in the journal that it was opened in."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from journal.models.base import GroupRecord

register = template.Library()


@register.simple_tag(takes_context=True)
def journal_url(context: template.Context, route: str, *arguments: object, **query: object) -> str:
    """Like `url`, for a route whose path names no object. Keywords go in the query."""
    query["journal"] = getattr(context.get("in_view"), "parameter", None)
    return reverse(
        route, args=arguments, query={name: value for name, value in query.items() if value}
    )


@register.simple_tag(takes_context=True)
def journal_input(context: template.Context, method: str = "post") -> str:
    """The hidden field that names a form's journal.

    A post always has it, since its sender may start a second journal while the page is open.
    """
    in_view = context.get("in_view")
    if in_view and (in_view.group if method == "post" else in_view.parameter):
        return format_html('<input type="hidden" name="journal" value="{}">', in_view.group.uid)
    return ""


@register.simple_tag(takes_context=True)
def erase_url(context: template.Context, record: GroupRecord) -> str:
    """The address of the question before this deleted record is erased."""
    query = {"kind": record._meta.model_name, "id": record.uid}
    return reverse("group_erase_deleted", args=[context["in_view"].group.uid], query=query)
