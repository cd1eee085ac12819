from django.contrib.auth.views import LogoutView
from django.urls import include, path
from django.views.generic import TemplateView

from tables.views import accounts

_soon = TemplateView.as_view(template_name="404.html")

urlpatterns = [
    path("", _soon, name="home"),
    path("guest/", _soon, name="guest"),
    path("table/", _soon, name="table"),
    path("leaderboard/", _soon, name="leaderboard"),
    path("how-to-play/", _soon, name="how-to-play"),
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
