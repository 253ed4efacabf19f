from django.urls import path

from games.ratings.views import pages

urlpatterns = [
    path("ratings/", pages.rating_list, name="ratings"),
    path("ratings/explained/", pages.explained, name="ratings-explained"),
]
