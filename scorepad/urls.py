from django.urls import path

from scorepad.views import arboretum, guests, installing, pads, results, sheets, start

urlpatterns = [
    path("", start.home, name="home"),
    path("play/", start.new_play, name="new_play"),
    path("plays/<slug:uid>/rematch/", start.rematch, name="rematch"),
    path("plays/<slug:uid>/lineup/", start.change_lineup, name="lineup"),
    path("plays/<slug:uid>/pad/", pads.pad_detail, name="pad"),
    path("plays/<slug:uid>/pad/state/", pads.pad_state, name="pad_state"),
    path("plays/<slug:uid>/pad/edits/", pads.pad_edit, name="pad_edit"),
    path("plays/<slug:uid>/pad/history/", pads.pad_history, name="pad_history"),
    path("plays/<slug:uid>/pad/invite/", guests.pad_invite, name="pad_invite"),
    path("plays/<slug:uid>/pad/finish/", pads.pad_finish, name="pad_finish"),
    path("plays/<slug:uid>/pad/reopen/", pads.pad_reopen, name="pad_reopen"),
    path("plays/<slug:uid>/cards/", arboretum.card_picker, name="cards"),
    path("plays/<slug:uid>/cards/use/", arboretum.use_cards, name="use_cards"),
    path("plays/<slug:uid>/how/", arboretum.how_it_scored, name="how_it_scored"),
    path("plays/<slug:uid>/tiebreak/", results.break_tie, name="break_tie"),
    path("plays/<slug:uid>/winners/", results.pick_winners, name="pick_winners"),
    path("join/<slug:token>/", guests.guest_link, name="guest_link"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("sheets/", sheets.sheet_list, name="sheets"),
    path("sheets/new/", sheets.sheet_add, name="sheet_add"),
    path("sheets/upload/", sheets.sheet_upload, name="sheet_upload"),
    path("sheets/<slug:uid>/edit/", sheets.sheet_edit, name="sheet_edit"),
    path("sheets/<slug:uid>/delete/", sheets.sheet_delete, name="sheet_delete"),
    path("sheets/<slug:uid>/restore/", sheets.sheet_restore, name="sheet_restore"),
    path("sheets/<slug:key>/download/", sheets.sheet_download, name="sheet_download"),
    path("sheets/<slug:key>/", sheets.sheet_guide, name="sheet_guide"),
    path("sheets/<slug:key>/print/", sheets.sheet_print, name="sheet_print"),
]
