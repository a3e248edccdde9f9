import itertools

import pytest

from bot.operating.exits import FatalError
from bot.operating.locks import Shard, door, serving


def test_shards_overlap_exactly_when_some_server_is_on_both():
    shards = [Shard(number, of) for of in range(1, 7) for number in range(of)]
    for one, other in itertools.product(shards, shards):
        shared = any(one.serves(n << 22) and other.serves(n << 22) for n in range(one.of * other.of))
        assert one.overlaps(other) == shared


def test_only_overlapping_shards_are_refused_and_only_while_they_are_held(tmp_path):
    with serving(tmp_path, [0], 2), serving(tmp_path, [1], 4):
        for shards in ((None, None), (None, 4), ([0], 2), ([2, 3], 4), ([1], 3)):
            with pytest.raises(FatalError, match="already serving"), serving(tmp_path, *shards):
                pass
        with serving(tmp_path, [3], 4), door(tmp_path) as held:
            assert sorted(held) == [(0, 2), (1, 4), (3, 4)]
    with serving(tmp_path, None, None):
        pass
