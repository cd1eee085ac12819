from django.urls import path

from .views import club, club_list, members, nights, seasons, settings

_CLUB = "clubs/<slug:token>/"
_MEMBER = f"{_CLUB}members/<int:number>/"
_SEASON = f"{_CLUB}seasons/<int:number>/"

urlpatterns = [
    path("clubs/", club_list.index, name="clubs"),
    path("clubs/new/", club_list.new, name="new-club"),
    path(_CLUB, club.club, name="club"),
    path(f"{_CLUB}join/", club.join, name="club-join"),
    path(f"{_CLUB}screen/", club.screen, name="club-screen"),
    path(f"{_CLUB}nights/new/", nights.new, name="club-new-night"),
    path(f"{_CLUB}nights/repeat/", nights.repeat, name="club-repeat"),
    path(f"{_CLUB}nights/skip/", nights.skip, name="club-skip"),
    path(f"{_CLUB}nights/<int:number>/enter/", nights.enter, name="club-enter"),
    path(f"{_CLUB}table/", nights.sit, name="club-sit"),
    path(f"{_CLUB}members/", members.index, name="club-members"),
    path(f"{_CLUB}leave/", members.leave, name="club-leave"),
    path(f"{_CLUB}place/<str:code>/", members.place, name="club-place"),
    path(_MEMBER, members.edit, name="club-member"),
    path(f"{_MEMBER}role/", members.set_role, name="club-role"),
    path(f"{_MEMBER}remove/", members.remove, name="club-remove"),
    path(f"{_MEMBER}let-back-in/", members.let_back_in, name="club-let-back-in"),
    path(f"{_CLUB}progress/", seasons.progress, name="club-progress"),
    path(_SEASON, seasons.season, name="club-season"),
    path(f"{_SEASON}progress/", seasons.progress, name="club-season-progress"),
    path(f"{_SEASON}season.csv", seasons.as_csv, name="club-csv"),
    path(f"{_SEASON}end/", seasons.end, name="club-end-season"),
    path(f"{_CLUB}settings/", settings.settings, name="club-settings"),
    path(f"{_CLUB}replace-link/", settings.replace_link, name="club-replace-link"),
    path(f"{_CLUB}close/", settings.close, name="club-close"),
]
