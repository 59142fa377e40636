"""The cache of dbt's last parse may save time, and may never change or stop a build."""

import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest

from jurybox.engine.cache import last_parse


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JURYBOX_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache/parsed"


@pytest.fixture
def parse(tmp_path, cache):
    """Stand in for dbt: write `record`, and return the one that was there."""

    def parse(record, project="project", build="build"):
        file = tmp_path / build / "partial_parse.msgpack"
        file.parent.mkdir(exist_ok=True)
        file.unlink(missing_ok=True)
        with last_parse(tmp_path / project, file.parent):
            found = file.read_bytes() if file.exists() else None
            file.write_bytes(record)
        return found

    return parse


def test_each_project_gets_its_own_last_parse(parse):
    assert [parse(b"a"), parse(b"b"), parse(b"c", "other"), parse(b"d")] == [None, b"a", None, b"b"]


def test_only_its_owner_can_enter_the_cache(parse, cache):
    parse(b"a")
    assert cache.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("place", [0, 12, -6, -1])
def test_a_changed_byte_or_a_cut_is_passed_over_and_mended(parse, cache, place):
    parse(b"select 1")
    (file,) = cache.iterdir()
    whole = file.read_bytes()
    changed = bytearray(whole)
    changed[place] ^= 1
    for damaged in (changed, whole[:place]):
        file.write_bytes(damaged)
        assert not parse(b"select 1")
        assert parse(b"select 1") == b"select 1"


def test_a_cache_that_cannot_be_written_is_passed_over(parse, tmp_path):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert [parse(b"a"), parse(b"a")] == [None, None]


def test_builds_at_once_find_and_leave_whole_records(parse, cache):
    records = [bytes([n]) * 10**6 for n in range(8)]
    with ThreadPoolExecutor(4) as threads:
        found = set(threads.map(lambda n: parse(records[n], build=str(n)), range(8)))
    (file,) = cache.iterdir()
    assert found | {gzip.decompress(file.read_bytes())} <= {None, *records}
