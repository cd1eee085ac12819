from django.urls import path

from . import views

urlpatterns = [
    path("rules/", views.new, name="new-rules"),
    path("rules/form/", views.form_alone, name="rules-form"),
    path("rules/<slug:token>/", views.show, name="saved-rules"),
    path("rules/<slug:token>/edit/", views.edit, name="edit-rules"),
    path("rules/<slug:token>/delete/", views.delete, name="delete-rules"),
]
