from typing import Any

from django import template

from scorepad._serving.chores import backups

register = template.Library()


@register.inclusion_tag("scorepad/_backups.html", takes_context=True)
def backup_status(context: template.Context) -> dict[str, Any]:
    return {"status": backups.status(), "in_view": context.get("in_view")}
