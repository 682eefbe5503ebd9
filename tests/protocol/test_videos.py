import pytest

from sitemapcrawl.options import Options
from sitemapcrawl.protocol.extensions.videos import Videos, seconds_of
from tests.protocol.extended import HOSTILE, PAGE, SITE, fields, json_ld, metas, parse, problems, read, write

NODE = {"@type": "VideoObject", "name": "Brew", "description": "How", "thumbnailUrl": "/t.png", "contentUrl": "/v.mp4"}
ENTRY = {"thumbnail_loc": f"{SITE}/t.png", "title": "Brew", "description": "How", "content_loc": f"{SITE}/v.mp4"}
OPEN_GRAPH = {"og:title": "Brew", "og:description": "How", "og:image": "/t.png"}


def written(html):
    elements = write(Videos, read(Videos, html))
    assert problems(Videos, elements) == []
    return elements


@pytest.mark.parametrize(
    "html",
    [
        json_ld(NODE),
        json_ld({"@graph": [{"@type": "WebPage"}, 7, NODE | {"@type": ["https://schema.org/VideoObject"]}]}),
        json_ld([{"@type": "Recipe", "video": [NODE]}]),
        json_ld(NODE | {"thumbnailUrl": [{"url": "/t.png"}, "/u.png"], "name": {"@value": "Brew"}}),
        json_ld(NODE | {"duration": {}, "uploadDate": "last week", "regionsAllowed": 5, "embedUrl": PAGE}),
        metas(OPEN_GRAPH | {"og:video": "/v.mp4"}),
        '<title>Brew</title><meta name="description" content="How"><video poster="/t.png"><source src="/v.mp4">',
        json_ld(NODE | {"thumbnailUrl": None}) + '<title>Shop</title><video src="/v.mp4" poster="/t.png"></video>',
    ],
    ids=["plain", "graph", "nested", "objects", "bad extras", "open graph", "element", "described twice"],
)
def test_each_way_to_describe_a_video_gives_the_same_entry(html):
    assert list(map(fields, written(html))) == [ENTRY]


def test_open_graph_names_a_player_unless_it_is_a_media_file():
    [video] = map(fields, written(metas(OPEN_GRAPH | {"og:video": "https://tube.test/e/1", "video:duration": 75})))
    assert (video["player_loc"], video["duration"], video.get("content_loc")) == ("https://tube.test/e/1", "75", None)


def test_the_date_is_in_utc():
    [video] = written(json_ld(NODE | {"uploadDate": "2024-03-01T08:00:00+02:00"}))
    assert fields(video)["publication_date"] == "2024-03-01T06:00:00+00:00"


@pytest.mark.parametrize(
    ("duration", "seconds"),
    [("PT1M", 60), ("P0Y0M0DT1H2M3.5S", 3723), (90.5, 90), ("PT8H", 28_800), ("PT8H1S", None), ("PT0S", None)],
)
def test_durations(duration, seconds):
    assert seconds_of(duration) == seconds


@pytest.mark.parametrize(
    ("declared", "restriction"),
    [
        ({"regionsAllowed": "us, CA nz,"}, [("allow", "US CA NZ")]),
        ({"ineligibleRegion": [{"@type": "Country", "name": "DE"}, "UK"]}, [("deny", "DE GB")]),
        ({"regionsAllowed": ["El Salvador", "Isle of Man", "USA", "US"]}, [("allow", "SV IM US")]),
        ({"regionsAllowed": ["US", "all of Europe"]}, []),
    ],
)
def test_country_restrictions(declared, restriction):
    [video] = written(json_ld(NODE | declared))
    assert [(each.get("relationship"), each.text) for each in video.iterfind("{*}restriction")] == restriction


@pytest.mark.parametrize(
    ("change", "missing"),
    [
        ({"thumbnailUrl": {"@type": "ImageObject", "name": "Poster"}}, "thumbnail"),
        ({"name": "\x01"}, "title"),
        ({"description": "<p> </p>"}, "description"),
        ({"contentUrl": SITE + PAGE}, "content or player URL"),
        ({"contentUrl": "blob:1", "name": 5}, "title and no content or player URL"),
    ],
)
def test_a_video_that_lacks_a_field_is_left_out_and_the_field_is_named(change, missing):
    data = read(Videos, json_ld([NODE | change, NODE | {"contentUrl": "/whole.mp4"}]))
    assert [fields(video)["content_loc"] for video in write(Videos, data)] == [f"{SITE}/whole.mp4"]
    [remark] = Videos(Options()).remarks(data)
    assert remark.endswith(f"it has no {missing}.")


def test_texts_lose_their_markup_stay_text_and_are_cut_to_the_limits():
    [video] = map(fields, written(json_ld(NODE | {"name": HOSTILE, "description": "<p>A<b>n</b></p><p>o&amp;k</p>"})))
    assert (video["title"], video["description"]) == (HOSTILE, "An o&k")
    [video] = map(fields, written(json_ld(NODE | {"name": "&" * 101, "description": "é" * 3_000})))
    assert (video["title"], video["description"]) == ("&" * 100, "é" * 2_048)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"thumbnail_loc": None}, "thumbnail_loc is missing"),
        ({"content_loc": None}, "neither"),
        ({"content_loc": SITE + PAGE}, "own URL"),
        ({"player_loc": "/e"}, "not an absolute"),
        ({"title": "a" * 101}, "video:title"),
        ({"description": " "}, "video:description"),
        ({"duration": "PT1M"}, "video:duration"),
        ({"duration": "28801"}, "video:duration"),
        ({"expiration_date": "2024-02-30"}, "not a W3C date"),
        ({"restriction": "US"}, "relationship"),
    ],
)
def test_what_validate_refuses(change, message):
    inside = "".join(f"<video:{tag}>{text}</video:{tag}>" for tag, text in (ENTRY | change).items() if text)
    [problem] = problems(Videos, parse(f"<video:video>{inside}</video:video>"))
    assert message in problem


@pytest.mark.parametrize(
    ("more", "problem"),
    [
        ("<video:rating>9.5</video:rating>", "0.0 to 5.0"),
        ("<video:tag>a</video:tag>" * 40, "limit is 32"),
        ("<video:title>b</video:title>", "stands 2 times"),
        ("<video:live>true</video:live>", "yes or no"),
        ("<video:colour/>", "does not belong"),
    ],
)
def test_what_googles_schema_refuses(more, problem):
    urls = "".join(f"<video:{name}_loc>https://a.test/</video:{name}_loc>" for name in ("thumbnail", "content"))
    valid = f"{urls}<video:title>a</video:title><video:description>a</video:description>"
    [found] = problems(Videos, parse(f"<video:video>{valid}{more}</video:video>"))
    assert problem in found
