import pytest

from tests.nights import Life


@pytest.mark.parametrize("seed", [1, 2])
def test_no_night_damages_the_sitemap_and_a_healthy_one_gives_the_truth(site, seed):
    life = Life(site, seed)
    for _ in range(25):
        life.live_one_night()
    assert len(life.seen) > 5
