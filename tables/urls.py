from django.urls import include, path

urlpatterns = [
    # Every press is looked up here, so the tables come first.
    path("", include("tables.play.urls")),
    path("", include("tables.live.urls")),
    path("", include("tables.matches.urls")),
    path("", include("tables.clubs.urls")),
    path("", include("tables.lobby.urls")),
    path("", include("tables.rules.urls")),
    path("", include("tables.accounts.urls")),
    path("", include("tables.history.urls")),
    path("", include("tables.boards.urls")),
    path("", include("tables.study.urls")),
    path("", include("tables.counting.urls")),
    path("", include("tables.planner.urls")),
    path("", include("tables.drills.urls")),
]
