from django.contrib.auth.views import LogoutView
from django.urls import path, re_path

from journal.models import Game, Night, Play
from journal.views import accounts, changes, games, nights, photos, players, plays, stats

urlpatterns = [
    path("setup/<slug:token>/", accounts.setup_link, name="setup_link"),
    path("signin/", accounts.SigninView.as_view(), name="signin"),
    path("signin/<slug:token>/", accounts.signin_link, name="signin_link"),
    path("signout/", LogoutView.as_view(), name="signout"),
    path("account/", accounts.account, name="account"),
    path("nights/", nights.night_list, name="nights"),
    path("nights/new/", nights.night_add, name="night_add"),
    path("nights/<slug:uid>/", nights.night_detail, name="night"),
    path("nights/<slug:uid>/edit/", nights.night_edit, name="night_edit"),
    path("nights/<slug:uid>/delete/", nights.night_delete, name="night_delete"),
    path("nights/<slug:uid>/restore/", nights.night_restore, name="night_restore"),
    path("nights/<slug:uid>/photos/", photos.photo_add, {"owner_type": Night}, "night_photos"),
    path("plays/<slug:uid>/", plays.play_detail, name="play"),
    path("plays/<slug:uid>/edit/", plays.play_edit, name="play_edit"),
    path("plays/<slug:uid>/shift/", plays.play_shift, name="play_shift"),
    path("plays/<slug:uid>/seat/", plays.play_give_seat, name="play_give_seat"),
    path("plays/<slug:uid>/delete/", plays.play_delete, name="play_delete"),
    path("plays/<slug:uid>/restore/", plays.play_restore, name="play_restore"),
    path("plays/<slug:uid>/photos/", photos.photo_add, {"owner_type": Play}, "play_photos"),
    path("photos/<slug:uid>/", photos.photo_detail, name="photo"),
    path("photos/<slug:uid>/delete/", photos.photo_delete, name="photo_delete"),
    path("photos/<slug:uid>/restore/", photos.photo_restore, name="photo_restore"),
    re_path(
        r"^photos/(?P<uid>\w+)/(?P<size>small|large|original)/$",
        photos.photo_file,
        name="photo_file",
    ),
    path("games/", games.game_list, name="games"),
    path("games/<slug:uid>/", games.game_detail, name="game"),
    path("games/<slug:uid>/edit/", games.game_edit, name="game_edit"),
    path("games/<slug:uid>/merge/", games.game_merge, name="game_merge"),
    path("games/<slug:uid>/photos/", photos.photo_add, {"owner_type": Game}, "game_photos"),
    path("players/", players.player_list, name="players"),
    path("players/new/", players.player_add, name="player_add"),
    path("players/<slug:uid>/", players.player_detail, name="player"),
    path("players/<slug:uid>/edit/", players.player_edit, name="player_edit"),
    path("players/<slug:uid>/merge/", players.player_merge, name="player_merge"),
    path("stats/", stats.group_stats, name="stats"),
    path("stats/<int:year>/", stats.year_in_review, name="year"),
    path("deleted/", changes.deleted_list, name="deleted"),
    path("changes/<slug:uid>/undo/", changes.change_undo, name="change_undo"),
]
