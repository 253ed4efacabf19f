from django.urls import path

from atara_site.publishing import admin, embeds

urlpatterns = [
    path("embed/tournaments/<int:pk>/bracket/", embeds.bracket, name="embed-bracket"),
    path("embed/tournaments/<int:pk>/standings/", embeds.standings, name="embed-standings"),
    path("embed/seasons/<int:pk>/", embeds.season, name="embed-season"),
    path("embed/ratings/", embeds.ratings, name="embed-ratings"),
    path("admin/website/", admin.website, name="website"),
    path("admin/website/download/", admin.download, name="website-download"),
    path("admin/website/embed/", admin.snippet, name="website-snippet"),
]
