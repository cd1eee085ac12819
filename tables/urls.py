from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.generic import TemplateView

from tables.models import Drill
from tables.views import (
    accounts,
    drills,
    exports,
    history,
    leaderboard,
    lobby,
    profile,
    rounds,
    study,
    table,
)

urlpatterns = [
    # Playing
    path("", lobby.home, name="home"),
    path("sit/", lobby.sit, name="sit"),
    path("table/", table.table, name="table"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path(
        "how-to-play/", TemplateView.as_view(template_name="how_to_play.html"), name="how-to-play"
    ),
    # Accounts
    path("guest/", accounts.play_as_guest, name="guest"),
    path("signup/", accounts.sign_up, name="signup"),
    path("login/", accounts.LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="change-password"),
    path("account/delete/", accounts.delete_account, name="delete-account"),
    path("reset/", accounts.request_reset, name="password_reset"),
    path("reset/<uidb64>/<token>/", accounts.ResetView.as_view(), name="password_reset_confirm"),
    # History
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
    # Studying
    path("strategy/", study.strategy, name="strategy"),
    path("odds/", study.odds, name="odds"),
    # Drills
    path("train/", drills.train, name="train"),
    path("train/mistakes/", drills.mistakes, name="drill-mistakes"),
    path("train/strategy/", drills.strategy, name="drill-strategy"),
    path("train/counting/", drills.counting, name="drill-counting"),
    path("train/daily/", drills.daily, name="drill-daily"),
    *(
        path(f"train/{kind}/answer/", drills.answer, {"kind": kind}, name=f"answer-{kind}")
        for kind in Drill.Kind
    ),
    path("train/daily/<day>/", drills.daily_result, name="daily-result"),
]
