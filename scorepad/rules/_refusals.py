"""What pydantic found wrong with some data, in the reader's language."""

from pydantic import ValidationError

from scorepad.rules._words import gettext as _
from scorepad.rules._words import ngettext


def first_refusal(error: ValidationError) -> tuple[str, str]:
    """The field, and the words. A rare one stays in pydantic's English."""
    problem = error.errors(include_input=False, include_url=False)[0]
    facts = problem.get("ctx", {})
    others, _or, last = facts.get("expected", "").rpartition(" or ")
    words = _words_for(problem["type"], facts.get("min_length", facts.get("max_length", 0)))
    return ".".join(map(str, problem["loc"])), (
        words % {**facts, "others": others, "last": last}
        if words and (others or problem["type"] != "literal_error")
        else problem["msg"].removeprefix("Value error, ")
    )


def _words_for(kind: str, length: int) -> str:
    match kind:
        case "missing":
            return _("Field required")
        case "extra_forbidden":
            return _("Extra inputs are not permitted")
        case "literal_error":
            return _("Input should be %(others)s or %(last)s")
        case "string_type":
            return _("Input should be a valid string")
        case "int_type" | "int_parsing" | "int_from_float":
            return _("Input should be a valid integer")
        case "bool_type" | "bool_parsing":
            return _("Input should be a valid boolean")
        case "tuple_type" | "list_type":
            return _("Input should be a valid list")
        case "dict_type" | "model_type":
            return _("Input should be a valid dictionary")
        case "greater_than_equal":
            return _("Input should be greater than or equal to %(ge)s")
        case "less_than_equal":
            return _("Input should be less than or equal to %(le)s")
        case "string_pattern_mismatch":
            return _("String should match pattern '%(pattern)s'")
        case "string_too_short":
            return ngettext(
                "String should have at least %(min_length)s character",
                "String should have at least %(min_length)s characters",
                length,
            )
        case "string_too_long":
            return ngettext(
                "String should have at most %(max_length)s character",
                "String should have at most %(max_length)s characters",
                length,
            )
        case "too_long":
            return ngettext(
                "List should have at most %(max_length)s item",
                "List should have at most %(max_length)s items",
                length,
            )
    return ""
