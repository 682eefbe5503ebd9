from itertools import count

from sitemapcrawl.content.cuts import IDLE, WHOLE_SITE, Cut, Cuts
from sitemapcrawl.content.parameters import IdleParameters

TOKENS = (f"{number:032x}" for number in count(1))


def idle_cuts(paths, variant=lambda path: 1):
    trials = IdleParameters()
    return [cut for path in paths for cut in trials.observe(path, variant(path))]


def test_tokens_are_idle_after_a_few_alike_and_plain_values_after_many():
    assert idle_cuts(f"/a?s={next(TOKENS)}" for _ in range(4)) == [Cut(IDLE, "/a", "s")]
    assert idle_cuts(f"/a?id={number}" for number in range(99)) == []
    assert idle_cuts(f"/a?id={number}" for number in range(100)) == [Cut(IDLE, "/a", "id")]


def test_a_parameter_that_has_once_mattered_is_never_idle():
    assert idle_cuts((f"/a?id={number}" for number in range(500)), lambda path: path == "/a?id=3") == []


def test_a_token_that_is_idle_on_five_paths_is_dropped_everywhere():
    cuts = idle_cuts(f"/{path}?s={next(TOKENS)}" for path in "abcde" for _ in range(4))
    assert cuts[-1] == Cut(IDLE, WHOLE_SITE, "s")
    assert Cuts(cuts).bare("/other?page=2&s=x") == "/other?page=2"
