"""Django's admin, for the operator. It manages accounts, and can only look at play."""

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from larp.backups import copies
from larp.models import BattleScar, Character, Chronicle, Entry, Member, Night, Scene, Step, User

admin.site.site_header = admin.site.site_title = "Scarbook operator"
admin.site.unregister(Group)


@admin.register(User)
class Accounts(UserAdmin):  # type: ignore[type-arg]
    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        try:
            copies.keep("before-deletion")
        except copies.BackupError as error:
            raise PermissionDenied(f"Nothing was removed. {error}") from error
        super().delete_queryset(request, queryset)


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
    Night: ("day", "chronicle", "opened_at", "ended_at"),
    Scene: ("name", "chronicle", "started_at", "ended_at"),
    Entry: ("number", "chronicle", "kind", "summary", "received_at"),
    Step: ("id", "character", "place", "void"),
    BattleScar: ("__str__", "character", "grade", "review", "gained_at"),
}
for model, columns in LISTED.items():
    admin.site.register(model, LookOnly, list_display=columns)
