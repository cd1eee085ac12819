from django.urls import path

from . import views

urlpatterns = [
    path("guest/", views.play_as_guest, name="guest"),
    path("signup/", views.sign_up, name="signup"),
    path("login/", views.log_in, name="login"),
    path("logout/", views.log_out, name="logout"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/delete/", views.delete_account, name="delete-account"),
    path("reset/", views.request_reset, name="password_reset"),
    path("reset/<uidb64>/<token>/", views.ResetView.as_view(), name="password_reset_confirm"),
]
