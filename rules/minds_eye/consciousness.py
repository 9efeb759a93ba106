"""Falling unconscious, reverting and waking."""

from rules.commands import MINUTE
from rules.minds_eye import questions
from rules.minds_eye.state import Ask, Work
from rules.wod.garou import BREED_FORMS

OUT_SECONDS = 10 * MINUTE


def knock_out(work: Work) -> None:
    if not work.state.unconscious:
        work.note("unconscious")
        work.set(out_for=OUT_SECONDS)
    revert(work)
    questions.lapse_tests(work, Ask.PAIN_TEST)


def revert(work: Work) -> None:
    breed_form = BREED_FORMS[work.state.sheet.breed]
    if work.state.shifter and work.state.form != breed_form:
        work.set(form=breed_form)
        work.note("reverts", form=breed_form.title())


def wake(work: Work) -> None:
    if work.state.out_for is not None:
        work.set(out_for=None)
        work.note("wakes")
