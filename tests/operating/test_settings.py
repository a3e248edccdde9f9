import logging
import re
from pathlib import Path

import pytest

from bot.operating import settings
from bot.operating.exits import FatalError
from tests.operating.files import NAMES

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text()


def load(text):
    Path(".env").write_bytes(text if isinstance(text, bytes) else text.encode())
    return settings.load()


def test_the_example_changes_no_default(tmp_path):
    defaults = settings.Settings("", tmp_path / "data/servers", None, None, logging.INFO, 7, None, None)
    assert settings.load() == load(EXAMPLE) == defaults


def test_the_example_shows_every_setting_with_a_value_that_works():
    assert sorted(re.findall(r"(?m)^#?([A-Z_]+)=", EXAMPLE)) == sorted(NAMES)
    assert load(re.sub(r"(?m)^#(?=[A-Z])", "", EXAMPLE)).shard_ids == [0, 1]


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", "error")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    found = load("\ufeffDISCORD_TOKEN=saved\nLOG_LEVEL=DEBUG\nSHARD_COUNT=4\nSHARD_IDS=3, 1,3")
    assert (found.token, found.log_level, found.shard_ids) == ("saved", logging.ERROR, [1, 3])
    assert "saved" not in repr(found)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("DISCORD_TOKEN=Bot secret", "DISCORD_TOKEN"),
        ("DISCORD_TOKEN=“secret”", "DISCORD_TOKEN"),
        ("DATA_DIR=.env", "DATA_DIR"),
        ("SHARD_COUNT=0", "SHARD_COUNT"),
        ("SHARD_COUNT=-1", "SHARD_COUNT"),
        ("SHARD_COUNT=²", "SHARD_COUNT"),
        ("SHARD_IDS=0", "SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=0,", "SHARD_IDS"),
        ("BACKUP_DAYS=-1", "BACKUP_DAYS"),
        ("LOG_LEVEL=secret", "LOG_LEVEL"),
        ("DISCORD_API_URL=127.0.0.1:80", "DISCORD_API_URL"),
        ("DISCORD_API_URL=http://127.0.0.1:secret", "DISCORD_API_URL"),
        ("DISCORD_GATEWAY_URL=http://127.0.0.1", "ws://"),
        ("DISCORD_TOKEN=secret".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(text, named):
    with pytest.raises(FatalError, match=named) as stop:
        load(text)
    assert stop.value.code == 78
    assert "secret" not in str(stop.value)
