from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("tables.urls")),
]
handler500 = "blackjack_site.errors.server_error"
