from django import template

from scorepad._outcomes import outcome_of

register = template.Library()
register.filter(outcome_of)
