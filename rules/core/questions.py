"""A question's id is "subject:origin". One that is simply true of a state has no origin."""

DEATH = "death"
NO_LONGER_OPEN = "That question is no longer open."


def subject(question: str) -> str:
    return question.partition(":")[0]


def origin(question: str) -> str:
    return question.partition(":")[2]


def has_origin(question: str) -> bool:
    return ":" in question
