from django.urls import path

from atara_site.laptop.views import admin, launcher, restore

urlpatterns = [
    path("admin/launcher/<str:secret>/", launcher.arrive, name="launcher"),
    path("admin/forgotten-password/", launcher.set_password, name="forgotten-password"),
    path("admin/demo/", launcher.open_demo, name="open-demo"),
    path("admin/laptop/", admin.laptop_page, name="laptop"),
    path("admin/laptop/phones/", admin.phones, name="laptop-phones"),
    path("admin/laptop/log/", admin.download_log, name="laptop-log"),
    path("admin/laptop/stop/", admin.stop, name="laptop-stop"),
    path("setup/<str:secret>/restore/", restore.restore_backup, name="setup-restore"),
]
