from django.urls import path

from tables.views import exports, history, profile, rounds

urlpatterns = [
    path("history/", history.rounds, name="history"),
    path("history/export.csv", exports.as_csv, name="export-csv"),
    path("history/export.json", exports.as_json, name="export-json"),
    path("history/sessions/", history.sessions, name="sessions"),
    path("history/sessions/<int:pk>/", history.session, name="session"),
    path("history/sessions/<int:pk>/shoes/", history.shoes, name="shoes"),
    path("history/shoes/<int:pk>/", history.shoe, name="shoe"),
    path("history/rounds/<int:pk>/", rounds.round, name="round"),
    path("history/rounds/<int:pk>/share/", rounds.share, name="share"),
    path("history/rounds/<int:pk>/withdraw/", rounds.withdraw, name="withdraw"),
    path("shared/<slug:token>/", rounds.shared, name="shared"),
    path("profile/", profile.profile, name="profile"),
]
