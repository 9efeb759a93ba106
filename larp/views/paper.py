from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from larp.forms.paper import PaperForm
from larp.security import access
from larp.views.pages import posted, staff_page


@login_required
def enter_from_paper(request: HttpRequest, chronicle_id: int) -> HttpResponse:
    member = access.as_staff(request, chronicle_id)
    form = PaperForm(posted(request), member.chronicle)
    if form.is_valid() and form.write(member, form.operation()):
        messages.success(request, "Entered.")
        return redirect("journal", chronicle_id)
    return staff_page(request, member, "history/paper.html", form=form)
