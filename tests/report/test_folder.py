import pytest

from sitemapcrawl.errors import JobError
from sitemapcrawl.report.folder import report_folder


def test_a_failure_leaves_the_last_report_whole(tmp_path):
    (tmp_path / "pages.csv").write_text("old")
    with pytest.raises(JobError, match="No space left"), report_folder(str(tmp_path)) as files:
        files.table("pages.csv", ["url"])(["new"])
        raise OSError(28, "No space left on device")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"pages.csv": "old"}


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (taken := tmp_path / "taken").touch()
    with pytest.raises(JobError, match="taken"), report_folder(str(taken)):
        pass
