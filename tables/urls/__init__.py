from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.generic import TemplateView

from tables.views import accounts, leaderboard, lobby, table

urlpatterns = [
    path("", lobby.home, name="home"),
    path("sit/", lobby.sit, name="sit"),
    path("table/", table.table, name="table"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path(
        "how-to-play/", TemplateView.as_view(template_name="how_to_play.html"), name="how-to-play"
    ),
    path("guest/", accounts.play_as_guest, name="guest"),
    path("signup/", accounts.sign_up, name="signup"),
    path("login/", accounts.LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="change-password"),
    path("account/delete/", accounts.delete_account, name="delete-account"),
    path("reset/", accounts.request_reset, name="password_reset"),
    path("reset/<uidb64>/<token>/", accounts.ResetView.as_view(), name="password_reset_confirm"),
    path("", include("tables.urls.history")),
    path("", include("tables.urls.study")),
    path("", include("tables.urls.train")),
]
