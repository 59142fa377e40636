from importlib import resources

from docs.write_tables import row_classes


def test_the_row_classes_are_those_of_the_marts():
    files = resources.files("jurybox.results")
    expected = row_classes((files / "marts.json").read_text())
    assert (files / "marts.py").read_text() == expected, "run `make docs`"
