import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_refusal_has_a_code():
    made = [
        (f"{file}:{node.lineno}", {keyword.arg for keyword in node.keywords})
        for package in ("larp", "rules")
        for file in (ROOT / package).rglob("*.py")
        if "Refusal(" in (source := file.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Refusal"
    ]
    assert made
    assert [place for place, keywords in made if "code" not in keywords] == []
