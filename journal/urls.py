from django.contrib.auth.views import LogoutView
from django.urls import path, re_path

from journal.models import Night, Play
from journal.views import accounts, deleted, games, nights, photos, players, plays

urlpatterns = [
    path("setup/<slug:token>/", accounts.setup_link, name="setup_link"),
    path("signin/", accounts.SigninView.as_view(), name="signin"),
    path("signin/<slug:token>/", accounts.signin_link, name="signin_link"),
    path("signout/", LogoutView.as_view(), name="signout"),
    path("account/", accounts.account, name="account"),
    path("nights/", nights.night_list, name="nights"),
    path("nights/<slug:uid>/", nights.night_detail, name="night"),
    path("nights/<slug:uid>/edit/", nights.night_edit, name="night_edit"),
    path("nights/<slug:uid>/photos/", photos.photo_add, {"owner_type": Night}, "night_photos"),
    path("plays/<slug:uid>/", plays.play_detail, name="play"),
    path("plays/<slug:uid>/edit/", plays.play_edit, name="play_edit"),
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
    path("players/", players.player_list, name="players"),
    path("deleted/", deleted.deleted_list, name="deleted"),
]
