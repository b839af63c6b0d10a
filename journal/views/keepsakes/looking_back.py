"""Ways of looking back: the book, the page of photos, and the home page's memory."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from journal import access
from journal.filters.filter import Filter
from journal.filters.nights import FoundNights
from journal.keepsakes import albums, books, memories
from journal.models import Photo
from journal.views.common import first_page, pages_wanted
from journal.views.filtering import takes_a_filter
from journal.views.history.stats import review_context

_PHOTOS_A_PAGE = 24


@require_safe
@takes_a_filter
def book(request: HttpRequest) -> HttpResponse:
    chosen = Filter.read(access.group(request), request.GET)
    book = books.Book(chosen)
    paper = "letter" if request.GET.get("paper") == "letter" else "a4"
    context = {"filter": chosen, "book": book, "most": books.MOST, "paper": paper}
    if book.night_count and not book.is_too_long:
        context |= review_context(book.review, chosen)
    return render(request, "journal/book/book.html", context)


@require_safe
@takes_a_filter
def photo_list(request: HttpRequest) -> HttpResponse:
    chosen = Filter.read(access.group(request), request.GET)
    photos = FoundNights(chosen).photos_among(albums.photos_of(chosen.group, chosen.span)).reverse()
    photos = photos.select_related("night", "play__night", "play__game")
    if before := request.GET.get("before"):
        shown = access.find(request, Photo, before)
        date = shown.occasion.date if shown.occasion else chosen.last_day
        photos = photos.filter(Q(date__lt=date) | Q(date=date, pk__lt=shown.pk))
    page, last = first_page(photos, first_size=_PHOTOS_A_PAGE * pages_wanted(request))
    context = {"filter": chosen, "photos": page, "last": last}
    return render(request, "journal/photos/list.html", context)


@require_safe
def memory(request: HttpRequest) -> HttpResponse:
    context = {"memory": memories.memory_of(access.group(request))}
    return render(request, "journal/nights/_memory.html", context)
