from django.urls import path

from .views import lists, profile, rounds, shoes

urlpatterns = [
    path("history/", lists.rounds, name="history"),
    path("history/export.csv", lists.export, {"ending": ".csv"}, name="export-csv"),
    path(
        "history/decisions.csv", lists.export, {"ending": "-decisions.csv"}, name="export-decisions"
    ),
    path("history/export.json", lists.export, {"ending": ".json"}, name="export-json"),
    path("history/sessions/", lists.sessions, name="sessions"),
    path("history/sessions/<int:pk>/", lists.session, name="session"),
    path("history/sessions/<int:pk>/shoes/", shoes.shoes, name="shoes"),
    path("history/shoes/<int:pk>/", shoes.shoe, name="shoe"),
    path("history/rounds/<int:pk>/", rounds.round, name="round"),
    path("history/rounds/<int:pk>/share/", rounds.share, name="share"),
    path("history/rounds/<int:pk>/withdraw/", rounds.withdraw, name="withdraw"),
    path("shared/<slug:token>/", rounds.shared, name="shared"),
    path("profile/", profile.profile, name="profile"),
    path("players/<str:name>/", profile.public_profile, name="player"),
]
