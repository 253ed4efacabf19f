"""The accounts of organisers and scorers, and how they sign in."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.actors import Actor, Role, role_of
from games.base.admin.changes import confirm, submit
from games.base.admin.edit_form import EditForm
from games.base.admin.lists import ServiceAdmin, time_cell
from games.base.forms import posted
from games.base.visitors import actor_of
from games.club.forms import AccountForm
from games.club.services.staff import add_staff, edit_staff, remove_staff, revoke_tokens


class SignInForm(AuthenticationForm):
    def confirm_login_allowed(self, user: Any) -> None:
        if not Actor.of(user).is_staff:
            raise forms.ValidationError(gettext("This account is neither an organiser's nor a scorer's."))


class NewStaffForm(AccountForm):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=[
            (Role.SCORER.value, _("Scorer: enters results and records, and checks players in")),
            (Role.ORGANISER.value, _("Organiser: may do everything")),
        ],
        coerce=lambda value: Role(int(value)),
        initial=Role.SCORER.value,
        widget=forms.RadioSelect,
    )
    field_order = ["username", "role"]


class StaffForm(NewStaffForm, EditForm):
    is_active = forms.BooleanField(label=_("May sign in"), required=False)
    field_order = ["username", "role", "is_active"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].required = self.fields["password_again"].required = False
        self.fields["password"].label = gettext("New password")
        self.fields["password"].help_text = gettext("Leave it empty to keep the present one.")


class StaffAdmin(ServiceAdmin):
    heading = _("Staff")
    list_display = ["username", "role", "last_seen"]
    ordering = ["-is_active", "username"]

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("add/", "add", self.add),
            self.route("<int:object_id>/change/", "change", self.edit),
            self.route("<int:object_id>/delete/", "delete", self.remove),
            self.route("<int:object_id>/revoke-tokens/", "revoke_tokens", self.revoke),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.annotate(tokens=Count("access_keys")).prefetch_related("groups")

    @admin.display(description=_("Role"))
    def role(self, user: User) -> str:
        role = role_of(user)
        if not (role and user.is_active):
            return gettext("Cannot sign in")
        return gettext("Organiser") if role == Role.ORGANISER else gettext("Scorer")

    @admin.display(description=_("Last signed in"), ordering="last_login")
    def last_seen(self, user: User) -> str:
        return time_cell(user.last_login)

    def add(self, request: HttpRequest) -> HttpResponse:
        form = NewStaffForm(posted(request))
        if user := submit(form, lambda: add_staff(by=actor_of(request), **form.answers)):
            note = gettext("%(account)s can now sign in, with the link “Sign in” at the foot of any page.")
            messages.success(request, note % {"account": user.username})
            return redirect(self.url("changelist"))
        return self.page(request, "form", title=gettext("Add an account"), form=form)

    def edit(self, request: HttpRequest, object_id: int) -> HttpResponse:
        account = self.find(request, object_id)
        initial = {"username": account.username, "role": role_of(account), "is_active": account.is_active}
        form = StaffForm(posted(request), initial=initial)
        if user := submit(form, lambda: edit_staff(user=account, by=actor_of(request), **form.answers)):
            update_session_auth_hash(request, user)
            messages.success(request, gettext("Saved the account of %(account)s.") % {"account": user.username})
            return redirect(reverse("admin:index") if user == request.user else self.url("changelist"))
        return self.page(request, "form", title=account.username, form=form, account=account)

    def remove(self, request: HttpRequest, object_id: int) -> HttpResponse:
        account = self.find(request, object_id)
        names = {"account": account.username}
        return confirm(
            request,
            partial(remove_staff, user=account, by=actor_of(request)),
            title=gettext("Remove the account of %(account)s?") % names,
            detail=gettext("Its password and its API tokens stop working."),
            button=gettext("Remove the account"),
            danger=True,
            done=gettext("Removed the account of %(account)s.") % names,
            then=self.url("changelist"),
            back=self.url("change", account.pk),
        )

    def revoke(self, request: HttpRequest, object_id: int) -> HttpResponse:
        account = self.find(request, object_id)
        names = {"account": account.username}
        return confirm(
            request,
            partial(revoke_tokens, user=account, by=actor_of(request)),
            title=gettext("Revoke the API tokens of %(account)s?") % names,
            detail=gettext("Any program that uses one of them is shut out. The password still works."),
            button=gettext("Revoke the tokens"),
            danger=True,
            done=gettext("Revoked the API tokens of %(account)s.") % names,
            then=self.url("change", account.pk),
        )
