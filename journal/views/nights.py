from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from journal import access
from journal.forms.records import NightForm
from journal.models import Night
from journal.views.common import edit, first_page, form_data, get_or_post


@require_safe
def night_list(request: HttpRequest) -> HttpResponse:
    nights = access.group(request).nights.worth_listing().with_plays()
    if before := request.GET.get("before"):
        nights = nights.filter(date__lt=access.find(request, Night, before).date)
    page, last = first_page(nights)
    return render(request, "journal/nights/list.html", {"nights": page, "last": last})


@require_safe
def night_detail(request: HttpRequest, uid: str) -> HttpResponse:
    night = access.find(request, Night.objects.with_plays(), uid)
    return render(request, "journal/nights/detail.html", {"night": night})


@get_or_post
def night_edit(request: HttpRequest, uid: str) -> HttpResponse:
    form = NightForm(form_data(request), instance=access.find(request, Night, uid))
    return edit(request, form, "journal/edit.html")
