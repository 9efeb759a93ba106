"""What makes a state valid, for each system."""

from rules.minds_eye.state import Ask


def minds_eye(state, house):
    assert set(state.marks) <= set("BLA")
    assert len(state.marks) <= len(state.boxes)
    assert (state.rage or 0) >= 0
    assert (state.willpower or 0) >= 0
    assert all(0 <= item.left <= item.rating for item in state.armor)
    offers = [question for question in state.questions if question.kind is Ask.RAGE_HEAL]
    assert len(offers) <= 1
    if offers:
        assert state.incapacitated
        assert not state.clocks_stopped
    if state.dying:
        assert state.mortally_wounded
        assert not state.clocks_stopped
    if state.sheet.minor:
        assert state.questions == ()


INVARIANTS = {"minds_eye": minds_eye}
