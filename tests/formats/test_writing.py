import os

import pytest

from docweft.errors import InputError
from docweft.formats.outputs import Outputs
from docweft.formats.writing import write_atomically


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "out.txt"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(path, b"new")
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("out.txt", b"old")]


def test_missing_folders_are_made(tmp_path):
    write_atomically(tmp_path / "a" / "b.txt", b"new")
    assert (tmp_path / "a" / "b.txt").read_bytes() == b"new"


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and modes")
def test_a_link_is_followed_and_the_mode_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_an_input_is_refused_as_output_under_any_name(tmp_path):
    source = tmp_path / "in.txt"
    source.write_text("text")
    (tmp_path / "alias.txt").hardlink_to(source)
    for output in (source, tmp_path / "alias.txt", tmp_path / "." / "in.txt"):
        with pytest.raises(InputError, match="also an input"):
            Outputs([output], [None, source])
    Outputs([tmp_path / "new" / "out.txt"], [source])


def test_an_output_that_cannot_be_written_is_refused_beforehand(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="is a folder"):
        Outputs([tmp_path])
    with pytest.raises(InputError, match="not a folder"):
        Outputs([tmp_path / "file" / "out.txt"])
    with pytest.raises(InputError, match="two outputs"):
        Outputs([tmp_path / "a", None, tmp_path / "new" / ".." / "a"])
