"""Preparing stat blocks and encounters, and copying them between chronicles."""

from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from larp.forms.foes import BlockForm, EncounterForm, FoesFileForm
from larp.models import Chronicle, Encounter, StatBlock, foes
from larp.play.admin import stat_blocks
from larp.security import access
from larp.views.pages import is_open_form, posted, staff_page, write_and_tell


@login_required
def list_foes(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    form = FoesFileForm(posted(request), request.FILES or None, chronicle)
    if form.is_valid() and (receipt := form.write(member, form.operation())) and receipt.entry:
        messages.success(request, receipt.entry.summary)
        return redirect("foes", chronicle_id)
    blocks = [(block, block.describe()) for block in foes.blocks_of(chronicle)]
    context = {"form": form, "blocks": blocks, "encounters": foes.prepared(chronicle)}
    return staff_page(request, member, "foes/list.html", **context)


@login_required
def edit_block(request: HttpRequest, chronicle_id: int, uuid: UUID | None = None) -> HttpResponse:
    """With no UUID it is new: blank, or like the character that `?like=` gives."""
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    block = _saved(request, chronicle.blocks, uuid) or _new(request, chronicle)
    title, form = block.name if block.pk else "New stat block", BlockForm(posted(request), block)
    if form.is_valid() and form.write(member, form.operation()):
        messages.success(request, f"{form.cleaned_data['name']} is ready.")
        return redirect("foes", chronicle_id)
    return staff_page(
        request, member, "foes/block.html", form=form, title=title, uuid=block.pk and uuid
    )


def _saved(request: HttpRequest, kept: Any, uuid: UUID | None) -> Any:
    row = kept.filter(uuid=uuid).first() if uuid else None
    if uuid and row is None and not is_open_form(request):
        raise Http404
    return row


def _new(request: HttpRequest, chronicle: Chronicle) -> StatBlock:
    if "like" not in request.GET:
        return StatBlock(chronicle=chronicle, stored_sheet=chronicle.system.sheets.kinds[0].sheet)
    try:
        like = forms.UUIDField().clean(request.GET["like"])
    except forms.ValidationError as error:
        raise Http404 from error
    return StatBlock.like(get_object_or_404(chronicle.characters, uuid=like))


@login_required
def edit_encounter(
    request: HttpRequest, chronicle_id: int, uuid: UUID | None = None
) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    chronicle = member.chronicle
    encounter = _saved(request, chronicle.encounters, uuid) or Encounter(chronicle=chronicle)
    title, form = encounter.name or "New encounter", EncounterForm(posted(request), encounter)
    if form.is_valid() and form.write(member, form.operation()):
        messages.success(request, f"“{form.cleaned_data['name']}” is ready.")
        return redirect("foes", chronicle_id)
    return staff_page(
        request, member, "foes/encounter.html", form=form, title=title, uuid=encounter.pk and uuid
    )


@require_POST
@login_required
def remove_block(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    write_and_tell(request, member, partial(stat_blocks.remove_block, uuid=uuid), "Removed.")
    return redirect("foes", chronicle_id)


@require_POST
@login_required
def remove_encounter(request: HttpRequest, chronicle_id: int, uuid: UUID) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    write_and_tell(request, member, partial(stat_blocks.remove_encounter, uuid=uuid), "Removed.")
    return redirect("foes", chronicle_id)
