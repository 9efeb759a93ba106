"""Django's admin, for the operator. It manages accounts, and can only look at play."""

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import Model
from django.http import HttpRequest

from larp.models import BattleScar, Character, Chronicle, Entry, Member, Scene, Step, User

admin.site.site_header = admin.site.site_title = "Scarbook operator"
admin.site.register(User, UserAdmin)
admin.site.unregister(Group)


class LookOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """Every change to a chronicle goes through the write path."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


LISTED: dict[type[Model], tuple[str, ...]] = {
    Chronicle: ("name", "system_key", "revision"),
    Member: ("__str__", "chronicle", "role", "removed"),
    Character: ("name", "chronicle", "retired"),
    Scene: ("name", "chronicle", "started_at", "ended_at"),
    Entry: ("number", "chronicle", "kind", "summary", "received_at"),
    Step: ("id", "character", "place", "void"),
    BattleScar: ("__str__", "character", "grade", "review", "gained_at"),
}
for model, columns in LISTED.items():
    admin.site.register(model, LookOnly, list_display=columns)
