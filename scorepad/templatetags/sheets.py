"""What the sheet editor, the guides and the paper need."""

from typing import Any

from django import forms, template

from scorepad.forms.sheets.parts import RowForm
from scorepad.translation.outcomes import outcome_of

register = template.Library()
register.filter(outcome_of)


@register.inclusion_tag("scorepad/sheets/editor/_fields.html")
def editor_fields(form: forms.BaseForm, *names: str) -> dict[str, Any]:
    return {"fields": [form[name] for name in names]}


@register.inclusion_tag("scorepad/sheets/editor/_fields.html")
def used_row_fields(row: RowForm, *names: str) -> dict[str, Any]:
    """Most of a row's fields are blank, and the script copies those from the template's row."""
    is_the_template = "__prefix__" in str(row.prefix)
    return {"fields": [row[name] for name in names if is_the_template or row.uses(name)]}
