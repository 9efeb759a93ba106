"""A question's id is "subject:origin". One that is simply true of a state has no origin."""

DEATH = "death"


def subject(question: str) -> str:
    return question.partition(":")[0]


def has_origin(question: str) -> bool:
    return ":" in question
