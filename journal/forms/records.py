"""The forms that correct a play, a night or a photo."""

import datetime
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from journal.forms.fields.dates import NightDateField, TimeOfDayField, date_taken_by
from journal.forms.fields.finders import MultipleFinderField, finding
from journal.forms.fields.tags import add_tags_field
from journal.forms.stale import ChangesOnlyMixin
from journal.models import Link, Night, Photo, Place, Play, Player, Watcher
from journal.plays.times import carry_times, put_in_order, set_time
from journal.search import recent_names

_LONGEST_NAME = 60
_SUGGESTED = 12


class PlayForm(ChangesOnlyMixin, forms.ModelForm[Play]):
    class Meta:
        model = Play
        fields = ["notes", "in_stats"]
        labels = {"notes": gettext_lazy("Notes"), "in_stats": gettext_lazy("Count it in the stats")}
        widgets = {"notes": forms.Textarea({"rows": 4})}

    def __init__(self, data: QueryDict | None, instance: Play) -> None:
        super().__init__(data, instance=instance)
        date = NightDateField(instance.group, label=_("Night of"), initial=instance.night.date)
        self.fields["date"] = date
        add_tags_field(self, instance)
        # Until a play is finished its time is the pad's clock, and a page from then has no field.
        if instance.finished_at and (data is None or "time" in data):
            time = instance.start and instance.start.time().replace(second=0, microsecond=0)
            label = pgettext("of day", "Time")
            self.fields["time"] = TimeOfDayField(label=label, required=False, initial=time)
        self.order_fields(["date", "time", "notes", "tags"])

    @transaction.atomic
    def save(self, commit: bool = True) -> Play:
        play = self.instance
        play.group.revise(play)
        # Only this form's fields are saved, since a pad may be writing the result just now.
        columns = _changed_columns(self)
        if "tags" in self.changed_data:
            play.tags = self.cleaned_data["tags"]
            columns.append("tags")
            Play.objects.filter(pk=play.pk).mark_cleared("tags", not play.tags)
        play.save(update_fields=columns)
        if "date" in self.changed_data:
            move_to_date(play, self.cleaned_data["date"])
        if "time" in self.changed_data:
            set_time(play, self.cleaned_data["time"])
        return play


def move_to_date(play: Play, date: datetime.date) -> None:
    """Moves the play to the night of that date."""
    # Guests keep the game that they are playing, but gain nothing else of its new night.
    play.guest_links.add(*play.night.links.usable().filter(kind=Link.Kind.GUEST))
    carry_times([play], date)
    play.move_to(Night.on(play.group, date))
    play.group.revise_each(put_in_order(play.night_id, [play.uid]))


class NightForm(ChangesOnlyMixin, forms.ModelForm[Night]):
    class Meta:
        model = Night
        fields = ["date", "title", "place", "notes"]
        labels = {
            "title": gettext_lazy("Title"),
            "place": gettext_lazy("Place"),
            "notes": gettext_lazy("Notes"),
        }
        widgets = {"notes": forms.Textarea({"rows": 4})}

    def __init__(self, data: QueryDict | None, instance: Night) -> None:
        super().__init__(data, instance=instance)
        watching = []
        played = []
        if instance.pk:
            watching = [watcher.player_id for watcher in instance.watchers.all()]
            played = [seat.player for seat in instance.people() if seat.pk and seat.player]
        self.fields["date"] = NightDateField(instance.group, label=_("Date"))
        if instance.pk and (places := instance.places()):
            self.initial["place"] = places[0].name
        self.fields["place"].widget.attrs |= finding("places")
        self._offered = (
            instance.group.players.filter(is_bot=False)
            .filter(Q(archived_at=None) | Q(pk__in=watching))
            .exclude(pk__in=[player.pk for player in played])
            .order_by("name_key")
        )
        gone = _("Someone you ticked has since played, or was merged. Check the names, and save.")
        self.fields["watchers"] = MultipleFinderField(
            self._offered,
            _("Find someone else"),
            recent_names.players(instance.group).filter(pk__in=self._offered)[:_SUGGESTED],
            label=_("Who else came") if played else _("Who came"),
            initial=list(self._offered.filter(pk__in=watching)),
            error_messages={"invalid_choice": gone},
        )
        self.fields["newcomers"] = forms.CharField(
            label=_("Anyone new?"),
            required=False,
            max_length=600,
            help_text=_("Put a comma between names."),
            widget=forms.TextInput({"autocapitalize": "words"}),
        )

    def clean_newcomers(self) -> list[str]:
        names = [" ".join(name.split()) for name in self.cleaned_data["newcomers"].split(",")]
        if max(map(len, names)) > _LONGEST_NAME:
            message = _("A name can be %(most)s characters at most.")
            raise forms.ValidationError(message, params={"most": _LONGEST_NAME})
        return [name for name in names if name]

    def clean_date(self) -> datetime.date:
        date: datetime.date = self.cleaned_data["date"]
        others = self.instance.group.nights.worth_listing().exclude(pk=self.instance.pk)
        if not self.instance.deleted_at and (other := others.filter(date=date).first()):
            raise date_taken_by(other)
        return date

    @transaction.atomic
    def save(self, commit: bool = True) -> Night:
        night = self.instance
        night.group.lock()
        if night.pk and "date" in self.changed_data:
            carry_times(Play.objects.filter(night=night).select_related("night"), night.date)
        night.save_on_date(_changed_columns(self) if night.pk else None)
        if "place" in self.changed_data:
            self._move_plays(night)
        self._save_watchers(night)
        return night

    def _save_watchers(self, night: Night) -> None:
        """Leaves alone the rows that stay, because undoing a merge finds them by their ids."""
        newcomers = [Player.named(night.group, name) for name in self.cleaned_data["newcomers"]]
        came = [*self.cleaned_data["watchers"], *newcomers]
        watchers = Watcher.objects.filter(night=night)
        watchers.filter(player__in=self._offered).exclude(player__in=came).delete()
        for player in came:
            if not watchers.filter(player=player).exists():
                Watcher.objects.create(night=night, player=player)

    def _move_plays(self, night: Night) -> None:
        """Gives its plays the night's new place, except those that were somewhere else that day."""
        name = " ".join(night.place.split())
        place = Place.named_within(name, group_id=night.group_id) if name else None
        Night.objects.filter(pk=night.pk).update(place=place.name if place else "")
        before = Q(place=None) | Q(place__name=self.initial.get("place", ""))
        if place and not night.plays.filter(place=place).exists():  # Its part has a new name.
            night.links.filter(place__name=self.initial.get("place", "")).update(place=place)
        moving = Play.objects.filter(before, night=night)
        if not place:
            moving.exclude(place=None).mark_cleared("place")
        moving.update(place=place)


class PhotoForm(ChangesOnlyMixin, forms.ModelForm[Photo]):
    class Meta:
        model = Photo
        fields = ["caption", "side"]
        labels = {"caption": gettext_lazy("Caption")}

    def __init__(self, data: QueryDict | None, instance: Photo) -> None:
        super().__init__(data, instance=instance)
        del self.fields["side"]
        if instance.play:
            self.fields["side"] = forms.ModelChoiceField(
                instance.play.sides.all(),
                label=pgettext("photo", "Whose"),
                required=False,
                empty_label=pgettext("photo", "Everyone’s"),
            )
        game = instance.play.game if instance.play else instance.game
        self._covers = {"night_cover": instance.occasion, "game_cover": game}
        for name, record in self._covers.items():
            if record:
                self.fields[name] = forms.BooleanField(
                    label=_("The cover of %(name)s") % {"name": record},
                    required=False,
                    initial=record.cover == instance,
                )

    @transaction.atomic
    def save(self, commit: bool = True) -> Photo:
        for name, record in self._covers.items():
            if record and name in self.changed_data:
                record.cover = self.instance if self.cleaned_data[name] else None
                record.save(update_fields=["cover"])
        self.instance.save(update_fields=_changed_columns(self))
        return self.instance


def _changed_columns(form: forms.ModelForm[Any]) -> list[str]:
    return [name for name in form.changed_data if name in (form._meta.fields or ())]
