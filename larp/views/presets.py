"""The chronicle's weapons, Gifts and whatever other lists its system declares."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from larp.forms.presets import PresetForm, SameAsForm
from larp.models import Member
from larp.play.admin import presets
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import first_receipt
from larp.security import access
from larp.views import preset_rows
from larp.views.pages import is_open_form, posted, press_key, staff_page, write_and_tell
from rules.core.presets import PresetList


@require_safe
@login_required
def list_presets(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    lists = [each for each in preset_rows.every_list(member.chronicle).values() if each.is_in_use]
    return staff_page(request, member, "presets/list.html", lists=lists)


@require_safe
@login_required
def show_list(request: HttpRequest, chronicle_id: int, key: str) -> HttpResponse:
    """For one that is too long to share a page."""
    member = access.as_staff(request, chronicle_id)
    listed = _list(member, key)
    if not listed.overlaid:
        return redirect("presets", chronicle_id)
    shown = preset_rows.every_list(member.chronicle)[key]
    return staff_page(request, member, "presets/whole_list.html", list=shown)


@login_required
def edit_preset(request: HttpRequest, chronicle_id: int, key: str) -> HttpResponse:
    """Edits the item that `?name=` gives, or adds one, which `?new=` may name."""
    member = access.as_staff(request, chronicle_id)
    chronicle, listed = member.chronicle, _list(member, key)
    back, press = _page_of(member, listed), press_key(request)
    # The first arrival of a press may have changed the very name by which the second would fail.
    if first_receipt(Envelope(chronicle_id, member.pk, press)):
        return redirect(back)
    name = request.GET.get("name", "")
    item = chronicle.presets(listed).get(name)
    if name and item is None and not is_open_form(request):
        raise Http404(f"“{name}” is no longer on the list.")

    lone_buttons = {
        "delete": (presets.remove, f"{name} was removed."),
        "put_back": (presets.put_back, f"{name} has Scarbook’s figures again."),
    }
    for button, (operation, done) in lone_buttons.items():
        if name and button in request.POST:
            write_and_tell(request, member, partial(operation, preset_list=listed, name=name), done)
            return redirect(back)
    form = PresetForm(posted(request), chronicle, listed, item, name or request.GET.get("new", ""))
    if form.is_valid() and form.write(member, form.operation(), press):
        messages.success(request, f"{form.cleaned_data[listed.naming]} is saved.")
        return redirect(back)
    usual = listed.shipped(name)
    is_changed = item and usual and listed.differs(item, usual)
    return staff_page(
        request,
        member,
        "presets/edit.html",
        form=form,
        name=name,
        list=listed,
        back=back,
        usual=usual and preset_rows.row_of(listed, usual),
        is_changed=is_changed,
    )


@login_required
def say_same_as(request: HttpRequest, chronicle_id: int, key: str) -> HttpResponse:
    """Makes `?name=` another name for an item, or ends that."""
    member = access.as_staff(request, chronicle_id)
    listed, name = _list(member, key), request.GET.get("name", "")
    back = _page_of(member, listed)
    if "delete" in request.POST:
        remove = partial(presets.remove_other_name, preset_list=listed, name=name)
        write_and_tell(request, member, remove, f"{name} is unlisted again.")
        return redirect(back)
    form = SameAsForm(posted(request), member.chronicle, listed, name)
    if form.is_valid() and (receipt := form.write(member, form.operation())) and receipt.entry:
        messages.success(request, receipt.entry.summary)
        return redirect(back)
    return staff_page(request, member, "presets/same_as.html", form=form, list=listed, back=back)


def _list(member: Member, key: str) -> PresetList:
    if (found := member.chronicle.preset_list(key)) is None:
        raise Http404("This rule system has no such list.")
    return found


def _page_of(member: Member, listed: PresetList) -> str:
    if listed.overlaid:
        return reverse("whole_list", args=[member.chronicle_id, listed.key])
    return reverse("presets", args=[member.chronicle_id])
