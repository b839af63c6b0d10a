from typing import Any

from django.forms.renderers import DjangoTemplates
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

_INPUTS = {f"django/forms/widgets/{kind}.html" for kind in ("checkbox", "hidden", "number", "text")}


class QuickRenderer(DjangoTemplates):
    """Writes inputs and selects itself.

    Django's templates include two more for each option, so a list of 500 games would take longer
    than all the rest of its page.
    """

    def render(
        self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None
    ) -> str:
        if template_name in _INPUTS:
            return format_html("<input{}>", _attributes(context["widget"], "type", "name", "value"))
        if template_name == "django/forms/widgets/select.html":
            return _select(context["widget"])
        return super().render(template_name, context, request)


def _select(widget: dict[str, Any]) -> SafeString:
    options = (
        (option["value"], " selected" * option["selected"], option["label"])
        for _, group, _ in widget["optgroups"]
        for option in group
    )
    return format_html(
        "<select{}>{}</select>",
        _attributes(widget, "name"),
        format_html_join("", '<option value="{}"{}>{}</option>', options),
    )


def _attributes(widget: dict[str, Any], *names: str) -> SafeString:
    return flatatt({name: widget[name] for name in names} | widget["attrs"])
