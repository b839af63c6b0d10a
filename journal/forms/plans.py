"""Planning a night, and answering its link."""

import datetime
from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from journal.forms.fields.dates import DayField, date_taken_by
from journal.forms.fields.finders import MultipleFinderField, finding
from journal.forms.stale import ChangesOnlyMixin
from journal.language.folding import match_key
from journal.language.locales import sort_key
from journal.models import Game, Night, Place, Player, Reply
from journal.nights.planning import Answers
from journal.search import recent_names
from journal.search.names import words_of

_MOST_REPLIES = 50
_MOST_GAMES = 12
_SUGGESTED = 8


class PlanForm(ChangesOnlyMixin, forms.ModelForm[Night]):
    """Plans a night: when and where it is, who is asked, and which games they vote on."""

    date = DayField(label=_("Date"))

    class Meta:
        model = Night
        fields = ["date", "starts_at", "place", "title"]
        labels = {
            "starts_at": pgettext_lazy("of day", "Time"),
            "place": _("Place"),
            "title": _("Title"),
        }
        widgets = {
            "starts_at": forms.TimeInput({"type": "time"}, "%H:%M"),
            "place": forms.TextInput(finding("places")),
            "title": forms.TextInput({"placeholder": _("Game night")}),
        }

    def __init__(
        self, data: QueryDict | None, night: Night, initial: dict[str, Any], ideas: Sequence[Game]
    ) -> None:
        replies = Answers(night).replies if night.pk else []
        if night.pk:
            asked = [reply.player for reply in replies if reply.player]
            games = list(night.ballot.filter(deleted_at=None))
            time = night.starts_at and f"{night.starts_at:%H:%M}"
            initial = {"asked": asked, "games": games, "starts_at": time}
        super().__init__(data, instance=night, initial=initial)
        self.reports_clashes = bool(night.pk)
        self._date_before = night.date
        if any(reply.answer is not None for reply in replies):
            self.fields["date"].help_text = _("With a new date, everyone has to answer again.")
        group = night.group
        recent = recent_names.players(group).filter(is_bot=False, archived_at=None)[:_SUGGESTED]
        self.fields["asked"] = MultipleFinderField(
            group.players.all(),
            _("Someone else"),
            recent,
            label=_("Who is asked"),
            help_text=_("The link shows these names. Anyone else can type their own."),
        )
        self.fields["games"] = MultipleFinderField(
            group.games.filter(deleted_at=None),
            _("Another game"),
            ideas,
            label=_("Games to vote on"),
        )
        self.fields["struck"] = forms.MultipleChoiceField(
            label=_("Take an answer off the list"),
            required=False,
            choices=[(reply.uid, str(reply)) for reply in replies if reply.is_coming is not None],
            widget=forms.CheckboxSelectMultiple,
        )

    def clean_date(self) -> datetime.date:
        date: datetime.date = self.cleaned_data["date"]
        night = self.instance
        if date == self._date_before:
            return date
        if date < night.group.night_date():
            raise forms.ValidationError(_("That date has passed."))
        if night.pk and night.plays.kept().exists():
            raise forms.ValidationError(_("This night has begun, so its date stays."))
        others = night.group.nights.worth_listing().filter(date=date)
        if not night.pk:  # A new plan can be added to a night that has none.
            others = others.filter(is_planned=True)
        if other := others.first():
            raise date_taken_by(other)
        return date

    def clean(self) -> None:
        super().clean()
        for name, most in (("asked", _MOST_REPLIES), ("games", _MOST_GAMES)):
            if len(self.cleaned_data.get(name, ())) > most:
                self.add_error(name, _("Tick %(most)s at most.") % {"most": most})

    @transaction.atomic
    def plan(self, planner: Player | None) -> Night:
        """Saves the plan. A new one is added to any night that has begun on its date."""
        night = self.instance
        night.group.lock()
        is_new = not night.pk
        place = " ".join(night.place.split())
        night.place = Place.named_within(place, group_id=night.group_id).name if place else ""
        if is_new:
            night = Night.on(night.group, night.date)
            for field in self.Meta.fields:
                setattr(night, field, getattr(self.instance, field) or getattr(night, field))
        night.is_planned = True
        night.save_on_date([*self.Meta.fields, "is_planned"])
        night.ballot.set([*self.cleaned_data["games"], *night.ballot.exclude(deleted_at=None)])
        self._save_replies(night, known_to_come=planner if is_new else None)
        return night

    def _save_replies(self, night: Night, known_to_come: Player | None) -> None:
        asked = self.cleaned_data["asked"]
        night.replies.filter(uid__in=self.cleaned_data["struck"]).delete()
        # Someone who has answered stays on the list, even if they are unticked.
        for reply in night.replies.exclude(player=None).exclude(player__in=asked):
            if reply.answer is None:
                reply.delete()
        for player in sorted(asked.exclude(replies__night=night), key=sort_key):
            is_coming = True if player == known_to_come else None
            night.replies.create(group=night.group, player=player, is_coming=is_coming)


class ReplyForm(forms.Form):
    """One person's answer and votes. Unless they have tapped their name, it asks for one."""

    name = forms.CharField(
        label=_("Your name"),
        max_length=60,
        widget=forms.TextInput({"autocomplete": "given-name", "autocapitalize": "words"}),
        error_messages={"required": _("Tap your name, or type it.")},
    )
    coming = forms.TypedChoiceField(
        choices={"yes": "yes", "no": "no"}, coerce=lambda answer: answer == "yes"
    )
    date = DayField(required=False)  # This is the date that the page showed.

    def __init__(self, data: QueryDict | None, answers: Answers, reply: Reply | None) -> None:
        super().__init__(data)
        self.answers = answers
        self.tapped_reply = reply
        self._reply = reply  # Cleaning a typed name finds or makes one.
        if data:
            self.votes = data.getlist("votes")
        else:
            self.votes = [game.uid for game in reply.votes.all()] if reply else []
        if reply:
            del self.fields["name"]

    def clean_date(self) -> None:
        if self.cleaned_data["date"] not in (None, self.answers.night.date):
            raise forms.ValidationError(_("The date has changed. Check it, and answer again."))

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        reply = self._listed_reply(name)
        if reply and reply.answer is not None:
            words = _(
                "Someone has answered as %(name)s. Tap that name if it is you, or add an initial."
            )
            raise forms.ValidationError(words, params={"name": reply})
        if not reply and len(self.answers.replies) >= _MOST_REPLIES:
            words = _("%(most)s people are on the list, which is all that it holds.")
            raise forms.ValidationError(words, params={"most": _MOST_REPLIES})
        self._reply = reply or self._new_reply(name)
        return name

    def _listed_reply(self, name: str) -> Reply | None:
        replies = self.answers.replies
        return next((each for each in replies if words_of(each.seat.name) == words_of(name)), None)

    def _new_reply(self, name: str) -> Reply:
        night = self.answers.night
        player = night.group.players.filter(name_key=match_key(name), is_bot=False).first()
        guest_name = "" if player else name
        return Reply(group=night.group, night=night, player=player, guest_name=guest_name)

    def save(self) -> Reply:
        reply = cast(Reply, self._reply)
        reply.is_coming = self.cleaned_data["coming"]
        reply.answered_for = None
        reply.save()
        candidates = self.answers.candidates
        reply.votes.set([each.game for each in candidates if each.game.uid in self.votes])
        return reply
