from django.urls import path
from django.views.generic import TemplateView

_soon = TemplateView.as_view(template_name="404.html")

urlpatterns = [
    path("history/", _soon, name="history"),
    path("history/sessions/<int:pk>/", _soon, name="session"),
    path("history/rounds/<int:pk>/", _soon, name="round"),
    path("history/shoes/<int:pk>/", _soon, name="shoe"),
    path("profile/", _soon, name="profile"),
]
