"""The chronicle's weapons, healing Gifts and whatever other lists its system declares."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from larp.forms.chronicles import PresetForm
from larp.play.admin import presets
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.execute import first_receipt
from larp.security import access
from larp.views.pages import is_open_form, posted, press_key, staff_page, write_and_tell


@require_safe
@login_required
def list_presets(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    lists = [
        (each, [(name, each.summary(item)) for name, item in chronicle.presets(each).items()])
        for each in chronicle.system.presets
    ]
    return staff_page(request, member, "presets/list.html", lists=lists)


@login_required
def edit_preset(request: HttpRequest, chronicle_id: int, key: str) -> HttpResponse:
    """Edits the item that `?name=` gives, or adds one."""
    member = access.as_staff(request, chronicle_id)
    preset_list = member.chronicle.preset_list(key)
    if preset_list is None:
        raise Http404("This rule system has no such list.")
    # The first arrival of a press may have changed the very name by which the second would fail.
    press = press_key(request)
    if first_receipt(Envelope(chronicle_id, member.pk, press)):
        return redirect("presets", chronicle_id)
    name = request.GET.get("name", "")
    item = member.chronicle.presets(preset_list).get(name)
    if name and item is None and not is_open_form(request):
        raise Http404(f"“{name}” is no longer on the list.")

    if name and "delete" in request.POST:
        remove = partial(presets.remove, preset_list=preset_list, name=name)
        write_and_tell(request, member, remove, f"{name} was removed.")
        return redirect("presets", chronicle_id)
    form = PresetForm(posted(request), preset_list, item)
    if form.is_valid() and form.write(member, form.operation(), press):
        return redirect("presets", chronicle_id)
    return staff_page(request, member, "presets/edit.html", form=form, name=name, list=preset_list)
