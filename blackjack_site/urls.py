from django.urls import include, path

from tables import admin

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("tables.urls")),
]
handler500 = "blackjack_site.errors.server_error"
