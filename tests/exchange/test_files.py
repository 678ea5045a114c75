import os

import pytest

from relusite import Network, random_network


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch, step):
    def fail(*_):
        raise OSError("disk full")

    path = tmp_path / "net.json"
    path.write_text("old")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match="disk full"):
        random_network([2, 1]).save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_saving_keeps_a_private_file_private_and_a_link_a_link(tmp_path):
    target, link = tmp_path / "net.json", tmp_path / "link.json"
    target.touch(0o640)
    link.symlink_to(target)
    random_network([2, 1]).save(link)
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o640
    assert Network.load(target).sizes == (2, 1)


def test_the_draft_is_made_beside_the_file_and_never_more_open_than_it(tmp_path, monkeypatch):
    drafts = []
    monkeypatch.setattr(os, "fsync", lambda _: drafts.extend(map(os.stat, tmp_path.glob(".*"))))
    new, private, usual = (tmp_path / name for name in ("n" * 250, "private", "usual"))
    private.touch(0o600)
    usual.touch()
    for path in (new, private):
        random_network([2, 1]).save(path)
    wanted = [usual.stat().st_mode, private.stat().st_mode]
    assert [draft.st_mode for draft in drafts] == wanted
    assert new.stat().st_mode == wanted[0]


@pytest.mark.parametrize("name, message", [(".", "it is a folder"), ("a/b", "there is no folder")])
def test_a_path_that_cannot_be_a_file(tmp_path, name, message):
    with pytest.raises(OSError, match=message):
        random_network([2, 1]).save(tmp_path / name)
