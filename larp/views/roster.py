from functools import partial
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from larp.forms.characters import CharacterForm
from larp.forms.roster import RosterFilter, SeveralForm
from larp.play.roster import character_edits
from larp.security import access
from larp.views.pages import posted, staff_page, write_and_tell


@login_required
def list_characters(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    retired = "retired" in request.GET
    filters = RosterFilter(request.GET, member.chronicle, retired=retired)
    several = SeveralForm(posted(request), str(filters["pack"].label))
    if several.is_valid() and (receipt := several.write(member, several.operation())):
        if receipt.entry:
            messages.success(request, Truncator(receipt.entry.summary).chars(200))
        return redirect(request.get_full_path())
    rows = filters.rows()
    return staff_page(
        request,
        member,
        "roster/list.html",
        rows=rows,
        retired=retired,
        filters=filters,
        several=several,
        ticked=several.cleaned_data.get("characters") if several.is_bound else (),
    )


@login_required
def create_character(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    form = CharacterForm(posted(request), member.chronicle)
    if form.is_valid() and form.write(member, form.operation()):
        messages.success(request, f"{form.cleaned_data['name']} is on the roster.")
        return redirect("roster", chronicle_id)
    return staff_page(request, member, "roster/edit.html", form=form, character=None)


@login_required
def edit_character(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    character = get_object_or_404(member.chronicle.characters, uuid=uuid)
    form = CharacterForm(posted(request), member.chronicle, character)
    if form.is_valid() and form.write(member, form.operation()):
        messages.success(request, "Saved.")
        return redirect(character)
    return staff_page(request, member, "roster/edit.html", form=form, character=character)


@require_POST
@login_required
def retire_character(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    character = get_object_or_404(member.chronicle.characters, uuid=uuid)
    retired = "return" not in request.POST
    done = f"{character} has retired." if retired else f"{character} is back on the roster."
    write_and_tell(
        request, member, partial(character_edits.retire, uuid=uuid, retired=retired), done
    )
    return redirect("roster", chronicle_id)
