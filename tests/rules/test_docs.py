import doctest
from pathlib import Path


def test_the_example_in_the_docs_runs_as_written():
    page = Path(__file__).parents[2] / "docs" / "interface.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, bool(attempted)) == (0, True)
