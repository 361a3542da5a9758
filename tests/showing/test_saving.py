from contextlib import nullcontext
from pathlib import Path

import pytest

from whoiswho_nb.showing.saving import write_all


def test_a_failed_write_leaves_every_earlier_file_whole(tmp_path, monkeypatch):
    files = {tmp_path / name: b"old" for name in "ab"}
    write_all(files)
    write_bytes = Path.write_bytes

    def fill_the_disk(path, content):
        write_bytes(path, content[:2])
        if content == b"too much":
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_all(dict(zip(files, [b"ok", b"too much"], strict=True)))
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_a_link_and_the_permissions_stay(tmp_path):
    (real := tmp_path / "real").write_bytes(b"old")
    real.chmod(0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_all({link: b"new"})
    assert link.is_symlink() and (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o640)


def test_a_new_file_has_the_permissions_of_any_new_file(tmp_path):
    (usual := tmp_path / "usual").touch()
    write_all({(ours := tmp_path / "ours"): b"new"})
    assert ours.stat().st_mode == usual.stat().st_mode and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(("refusals", "is_written"), [(2, True), (99, False)])
def test_a_file_that_another_program_holds_leaves_all_new_or_all_old(
    refusals, is_written, tmp_path, monkeypatch
):
    write_all(old := {tmp_path / name: b"old" for name in "ac"})
    new, replace, left = {tmp_path / name: b"new" for name in "abc"}, Path.replace, [refusals]

    def held(draft, target):
        left[0] -= target.name == "c"
        if target.name == "c" and left[0] >= 0:
            raise PermissionError(13, "The file is being used by another process")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with nullcontext() if is_written else pytest.raises(PermissionError):
        write_all(new)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == (new if is_written else old)
