from typing import Any

from django import template

from scorepad._serving.chores import backups

register = template.Library()


@register.inclusion_tag("scorepad/_backups.html")
def backup_status() -> dict[str, Any]:
    return {"status": backups.status()}
