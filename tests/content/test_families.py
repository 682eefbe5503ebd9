import random

import pytest

from sitemapcrawl.content.families import Families, pattern_of
from sitemapcrawl.web.patterns import Patterns

NAMES = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "ibis", "jay", "kid", "lynx"]
PATHS = [
    *(f"/shop/{name}/{action}" for name in NAMES for action in ("", "reviews/")),
    *(f"/index.php?title={name}&action={action}" for name in NAMES for action in ("edit", "history")),
]


@pytest.mark.parametrize(
    ("path", "pattern"),
    [
        ("/cal/2031/05?view=2", "/cal/*/*"),
        ("/cal/2031/may", "/cal/*/*"),
        ("/s/0a1b2c3d4e5f6a7b8c9d/about", "/s/*/about"),
        ("/(S(lit3py55t21z5v55vlm25s55))/cart", "/(S(*))/cart"),
        ("/internationalization", "/internationalization"),
    ],
)
def test_a_pattern_masks_numbers_and_tokens_and_serves_for_no_trap(path, pattern):
    assert pattern_of(path) == pattern
    assert Patterns([pattern]).first_match(path)


@pytest.mark.parametrize("seed", range(3))
def test_names_are_masked_and_actions_are_not_in_any_order(seed):
    families = Families()
    for path in random.Random(seed).sample(PATHS, len(PATHS)):
        families.add(path)
    assert set(map(families.of, PATHS)) == {
        "/shop/*/",
        "/shop/*/reviews/",
        "/index.php?action=edit&title=*",
        "/index.php?action=history&title=*",
    }


def test_the_files_of_a_large_folder_below_a_small_one_are_one_family():
    families, files = Families(), [f"/media/gallery/{name}.jpg" for name in NAMES]
    for path in [*files, *(f"/{name}/" for name in NAMES)]:
        families.add(path)
    assert set(map(families.of, files)) == {"/*/gallery/*"}
