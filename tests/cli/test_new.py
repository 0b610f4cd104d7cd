import pytest
from click.testing import CliRunner

from fracas.cli.new import new
from fracas.model.errors import BadInput
from fracas.reading.encounters.loading import load, loads


def write(path):
    return CliRunner().invoke(new, [str(path)], catch_exceptions=False)


def test_the_starter_loads_without_a_warning(tmp_path):
    assert "fracas run" in write(tmp_path / "road.yaml").stdout
    assert load(tmp_path / "road.yaml").warnings == ()


def test_the_starters_commented_script_works_too(tmp_path):
    write(tmp_path / "road.yaml")
    head, _, script = (tmp_path / "road.yaml").read_text().partition("# rounds:")
    assert set(loads(head + "rounds:" + script.replace("\n# ", "\n")).script[0].declare) == {"Brenna", "Wren"}


def test_it_never_overwrites(tmp_path):
    (tmp_path / "road.yaml").write_text("precious")
    with pytest.raises(BadInput, match="already exists"):
        write(tmp_path / "road.yaml")
    assert (tmp_path / "road.yaml").read_text() == "precious"


def test_a_missing_folder_is_explained(tmp_path):
    with pytest.raises(BadInput, match="cannot be written"):
        write(tmp_path / "nowhere" / "road.yaml")
