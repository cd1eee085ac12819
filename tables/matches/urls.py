from django.urls import path

from .views import entering, finding, organising, reviewing, table

_MATCH = "matches/<slug:token>/"

urlpatterns = [
    path("matches/", finding.index, name="matches"),
    path("matches/new/", finding.new, name="new-match"),
    path("matches/challenge/", finding.challenge, name="challenge"),
    path("matches/today/", entering.today, name="todays-match"),
    path("matches/today/join/", entering.join_today, name="join-todays-match"),
    path(_MATCH, entering.match, name="match"),
    path(f"{_MATCH}standings/", entering.standings, name="match-standings"),
    path(f"{_MATCH}join/", entering.join, name="match-join"),
    path(f"{_MATCH}table/", table.table, name="match-table"),
    path(f"{_MATCH}hands/<int:number>/", reviewing.hand, name="match-hand"),
    path(f"{_MATCH}seeds/", reviewing.seeds, name="match-seeds"),
    path(f"{_MATCH}rematch/", finding.rematch, name="match-rematch"),
    path(f"{_MATCH}start/", organising.start, name="match-start"),
    path(f"{_MATCH}close/", organising.close, name="match-close"),
    path(f"{_MATCH}roster/", organising.roster, name="match-roster"),
    path(f"{_MATCH}roster.csv", organising.roster_as_csv, name="match-csv"),
    path(f"{_MATCH}roster/<int:number>/remove/", organising.remove, name="match-remove"),
    path(f"{_MATCH}screen/", organising.screen, name="match-screen"),
    path(f"{_MATCH}screen/<int:number>/", organising.screen_hand, name="match-screen-hand"),
]
