from django.urls import path

from tournaments.admin.roster import archive, cards, erasing, importing, merging

urlpatterns = [
    path("import/", importing.import_players, name="roster-import"),
    path("players/<int:pk>/merge/", merging.merge, name="roster-merge"),
    path("players/<int:pk>/erase/", erasing.erase, name="roster-erase"),
    path("cards/", cards.cards, name="roster-cards"),
    path("archive/", archive.import_archive, name="archive-import"),
    path("archive/<int:pk>/", archive.preview_archive, name="archive-preview"),
]
