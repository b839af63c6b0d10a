"""The addresses of the journal's pages."""

from django.urls import URLPattern, path, re_path

from journal.models import Campaign, Challenge, Label, Place, Role, Scenario, Season
from journal.models.goals import Goal
from journal.views import (
    accounts,
    changes,
    finders,
    games,
    groups,
    labels,
    nights,
    planning,
    players,
    plays,
    shelves,
)
from journal.views.history import bulk, goals, play_list, stats
from journal.views.keepsakes import looking_back, photos, pictures, sharing


def _label_routes(noun: str, kind: type[Label]) -> list[URLPattern]:
    """The routes that rename and merge one kind of label, such as `place_edit`."""
    prefix = f"{noun}s/<slug:uid>/"
    return [
        path(f"{prefix}edit/", labels.label_edit, {"kind": kind}, name=f"{noun}_edit"),
        path(f"{prefix}merge/", labels.label_merge, {"kind": kind}, name=f"{noun}_merge"),
    ]


def _goal_routes(noun: str, model: type[Goal]) -> list[URLPattern]:
    """The routes that challenges and seasons have in common, such as `season_edit`."""
    prefix = f"{noun}s/<slug:uid>/"
    return [
        path(f"{prefix}edit/", goals.goal_edit, {"model": model}, name=f"{noun}_edit"),
        path(f"{prefix}delete/", goals.goal_delete, {"model": model}, name=f"{noun}_delete"),
        path(f"{prefix}restore/", goals.goal_restore, {"model": model}, name=f"{noun}_restore"),
    ]


urlpatterns = [
    path("setup/<slug:token>/", accounts.setup_link, name="setup_link"),
    path("signin/", accounts.SigninView.as_view(), name="signin"),
    path("signin/<slug:token>/", accounts.signin_link, name="signin_link"),
    path("signout/", accounts.signout, name="signout"),
    path("account/", accounts.account, name="account"),
    path("account/language/", accounts.choose_language, name="account_language"),
    path("invite/<slug:token>/", groups.invite_link, name="invite_link"),
    path("invite/<slug:token>/names/", finders.invite_names, name="invite_names"),
    path("find/<slug:kind>/", finders.find, name="find"),
    path("groups/new/", groups.group_add, name="group_add"),
    path("groups/<slug:uid>/", groups.group_detail, name="group"),
    path("groups/<slug:uid>/edit/", groups.group_edit, name="group_edit"),
    path("groups/<slug:uid>/switch/", groups.group_switch, name="group_switch"),
    path("groups/<slug:uid>/invite/", groups.group_invite, name="group_invite"),
    path("groups/<slug:uid>/members/", groups.group_member, name="group_member"),
    path("groups/<slug:uid>/signin/", groups.group_signin_link, name="group_signin_link"),
    path("groups/<slug:uid>/leave/", groups.group_leave, name="group_leave"),
    path("groups/<slug:uid>/delete/", groups.group_delete, name="group_delete"),
    path("groups/<slug:uid>/restore/", groups.group_restore, name="group_restore"),
    path("departures/<slug:uid>/undo/", groups.departure_undo, name="departure_undo"),
    path("recap/<slug:token>/", sharing.recap_link, name="recap_link"),
    re_path(
        r"^recap/(?P<token>\w+)/(?P<uid>\w+)/(?P<size>small|large)/$",
        sharing.recap_photo,
        name="recap_photo",
    ),
    path("recap/<slug:token>/picture.jpg", pictures.recap_picture, name="recap_picture"),
    *pictures.picture_routes("nights/<slug:uid>/", pictures.night_picture),
    *pictures.picture_routes("campaigns/<slug:uid>/", pictures.campaign_picture),
    *pictures.picture_routes("stats/<int:year>/", pictures.year_picture),
    path("nights/", nights.night_list, name="nights"),
    path("nights/new/", nights.night_add, name="night_add"),
    path("nights/plan/", planning.plan_add, name="plan_add"),
    path("nights/<slug:uid>/plan/", planning.plan_detail, name="night_plan"),
    path("nights/<slug:uid>/plan/edit/", planning.plan_edit, name="night_plan_edit"),
    path("nights/<slug:uid>/plan/share/", planning.plan_share, name="night_plan_share"),
    path("plan/<slug:token>/", planning.plan_link, name="plan_link"),
    path("plan/<slug:token>/calendar.ics", planning.plan_calendar, name="plan_calendar"),
    path("nights/<slug:uid>/", nights.night_detail, name="night"),
    path("nights/<slug:uid>/state/", nights.night_state, name="night_state"),
    path("nights/<slug:uid>/edit/", nights.night_edit, name="night_edit"),
    path("nights/<slug:uid>/share/", sharing.night_share, name="night_share"),
    path("nights/<slug:uid>/delete/", nights.night_delete, name="night_delete"),
    path("nights/<slug:uid>/restore/", nights.night_restore, name="night_restore"),
    path("nights/<slug:uid>/photos/", photos.night_photo_add, name="night_photos"),
    path("plays/", play_list.play_list, name="plays"),
    path("plays/select/", play_list.select_plays, name="select_plays"),
    path("plays/change/<slug:action>/", bulk.change_plays, name="change_plays"),
    path("history/offers/", play_list.offer_list, name="offers"),
    path("plays/<slug:uid>/", plays.play_detail, name="play"),
    path("plays/<slug:uid>/edit/", plays.play_edit, name="play_edit"),
    path("plays/<slug:uid>/rate/", shelves.play_rate, name="play_rate"),
    path("plays/<slug:uid>/shift/", plays.play_shift, name="play_shift"),
    path("plays/<slug:uid>/seat/", plays.play_give_seat, name="play_give_seat"),
    path("plays/<slug:uid>/delete/", plays.play_delete, name="play_delete"),
    path("plays/<slug:uid>/restore/", plays.play_restore, name="play_restore"),
    path("plays/<slug:uid>/photos/", photos.play_photo_add, name="play_photos"),
    path("book/", looking_back.book, name="book"),
    path("memory/", looking_back.memory, name="memory"),
    path("photos/", looking_back.photo_list, name="photos"),
    path("photos/<slug:uid>/", photos.photo_detail, name="photo"),
    path("photos/<slug:uid>/delete/", photos.photo_delete, name="photo_delete"),
    path("photos/<slug:uid>/restore/", photos.photo_restore, name="photo_restore"),
    re_path(
        r"^photos/(?P<uid>\w+)/(?P<size>small|large|original)/$",
        photos.photo_file,
        name="photo_file",
    ),
    path("games/", games.game_list, name="games"),
    path("games/choose/", planning.choose, name="choose"),
    path("games/figures/", shelves.shelf_figures, name="shelf"),
    path("games/<slug:uid>/shelf/", shelves.game_shelf, name="game_shelf"),
    path("games/<slug:uid>/copies/new/", shelves.copy_add, name="copy_add"),
    path("copies/<slug:uid>/", shelves.copy_edit, name="copy_edit"),
    path("copies/<slug:uid>/delete/", shelves.copy_delete, name="copy_delete"),
    path("copies/<slug:uid>/restore/", shelves.copy_restore, name="copy_restore"),
    path("games/<slug:uid>/", games.game_detail, name="game"),
    path("games/<slug:uid>/edit/", games.game_edit, name="game_edit"),
    path("games/<slug:uid>/merge/", games.game_merge, name="game_merge"),
    path("games/<slug:uid>/delete/", games.game_delete, name="game_delete"),
    path("games/<slug:uid>/restore/", games.game_restore, name="game_restore"),
    path("games/<slug:uid>/photos/", photos.game_photo_add, name="game_photos"),
    path("players/", players.player_list, name="players"),
    path("players/new/", players.player_add, name="player_add"),
    path("players/<slug:uid>/", players.player_detail, name="player"),
    path("players/<slug:uid>/edit/", players.player_edit, name="player_edit"),
    path("players/<slug:uid>/merge/", players.player_merge, name="player_merge"),
    path("players/<slug:uid>/distinguish/", players.player_distinguish, name="player_distinguish"),
    path("players/<slug:uid>/claim/", groups.player_claim, name="player_claim"),
    path("places/", labels.place_list, name="places"),
    path("campaigns/<slug:uid>/", labels.campaign_detail, name="campaign"),
    path("places/<slug:uid>/", labels.label_detail, {"kind": Place}, name="place"),
    path("roles/<slug:uid>/", labels.label_detail, {"kind": Role}, name="role"),
    path("scenarios/<slug:uid>/", labels.label_detail, {"kind": Scenario}, name="scenario"),
    *_label_routes("campaign", Campaign),
    *_label_routes("place", Place),
    *_label_routes("role", Role),
    *_label_routes("scenario", Scenario),
    path("challenges/", goals.goal_list, name="challenges"),
    path("challenges/new/", goals.challenge_add, name="challenge_add"),
    path("challenges/<slug:uid>/", goals.challenge_detail, name="challenge"),
    path("seasons/new/", goals.season_add, name="season_add"),
    path("seasons/<slug:uid>/", goals.season_detail, name="season"),
    *_goal_routes("challenge", Challenge),
    *_goal_routes("season", Season),
    path("stats/", stats.group_stats, name="stats"),
    path("stats/<int:year>/", stats.year_in_review, name="year"),
    path("deleted/", changes.deleted_list, name="deleted"),
    path("changes/<slug:uid>/undo/", changes.change_undo, name="change_undo"),
]
