"""The field in which tags are typed."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from journal.language.lists import join_list, split_list
from journal.models.tags import LONGEST_TAG, MOST_TAGS, Tagged, clean_tags


class TagsField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=3000, **options)

    def prepare_value(self, value: Any) -> Any:
        return join_list(value) if isinstance(value, list) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> list[str]:
        tags = clean_tags(split_list(super().clean(value)))
        if len(tags) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in tags):
            words = _("Give %(count)s tags at most, of up to %(length)s characters each.")
            raise forms.ValidationError(words, params={"count": MOST_TAGS, "length": LONGEST_TAG})
        return tags


def add_tags_field(form: forms.BaseForm, record: Tagged) -> None:
    """A post without the field leaves the record's tags as they are."""
    if not form.is_bound or "tags" in form.data:
        form.fields["tags"] = TagsField(
            label=_("Tags"),
            initial=record.tags,
            required=False,
            help_text=_("Put a comma between them."),
        )
