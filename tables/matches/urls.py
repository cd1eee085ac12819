from django.urls import path

from tables.play.views import table

from .table import MatchTable
from .views import entries, match_list, organiser, review, screen, standings

_MATCH = "matches/<slug:token>/"

urlpatterns = [
    path("matches/", match_list.index, name="matches"),
    path("matches/new/", match_list.new, name="new-match"),
    path("matches/challenge/", match_list.challenge, name="challenge"),
    path("matches/quick/", match_list.quick_match, name="quick-match"),
    path("matches/today/", entries.today, name="todays-match"),
    path("matches/today/join/", entries.join_today, name="join-todays-match"),
    path(_MATCH, entries.match, name="match"),
    path(f"{_MATCH}standings/", standings.standings, name="match-standings"),
    path(f"{_MATCH}join/", entries.join, name="match-join"),
    path(f"{_MATCH}table/", table, {"kind": MatchTable}, name="match-table"),
    path(f"{_MATCH}hands/<int:number>/", review.hand, name="match-hand"),
    path(f"{_MATCH}bets/", review.bets, name="match-bets"),
    path(f"{_MATCH}seeds/", review.seeds, name="match-seeds"),
    path(f"{_MATCH}rematch/", match_list.rematch, name="match-rematch"),
    path(f"{_MATCH}start/", organiser.start, name="match-start"),
    path(f"{_MATCH}close/", organiser.close, name="match-close"),
    path(f"{_MATCH}roster/", organiser.roster, name="match-roster"),
    path(f"{_MATCH}roster.csv", organiser.roster_as_csv, name="match-csv"),
    path(f"{_MATCH}roster/<int:number>/remove/", organiser.remove, name="match-remove"),
    path(f"{_MATCH}screen/", screen.screen, name="match-screen"),
    path(f"{_MATCH}screen/<int:number>/", screen.screen_hand, name="match-screen-hand"),
]
