"""A generated shop: any page of it can be made from its number alone, so it can have any size."""

import random
from functools import cache, lru_cache

MENU_LINKS = 60
CHILD_LINKS = 10
CARDS = 24
PARAGRAPHS = 10


def path(number: int) -> str:
    return f"/shop/{number % 97}/item-{number}.html" if number else "/"


def number_of(address: str) -> int | None:
    if address == "/":
        return 0
    digits = address.rpartition("item-")[2].removesuffix(".html")
    return int(digits) if digits.isdigit() and path(int(digits)) == address else None


@cache
def _words() -> list[str]:
    rng = random.Random(0)
    return ["".join(rng.choices("abcdefghilmnoprstu", k=rng.randint(3, 10))) for _ in range(5000)]


@cache
def _paragraphs() -> list[str]:
    rng = random.Random(1)

    def words(count: int) -> str:
        return " ".join(rng.choices(_words(), k=count))

    return [f'<p class="copy">{words(60)} <em>{words(3)}</em> {words(55)}.</p>\n' for _ in range(2000)]


def _link(number: int) -> str:
    return f'<li class="item"><a class="link" href="{path(number)}">{_words()[number % 5000]}</a></li>\n'


@cache
def _menu(size: int) -> str:
    return "".join(_link(number) for number in range(min(MENU_LINKS, size)))


@lru_cache(maxsize=20_000)
def _card(number: int) -> str:
    name = f"{_words()[number % 5000]} {_words()[number % 4999]}"
    return (
        f'<li class="product type-product post-{number}"><div class="card"><a class="card-link" href="{path(number)}">'
        f'<img class="thumb" loading="lazy" src="/img/{number}-0.jpg" width="300" height="300" alt="{name}">'
        f'<h3 class="card-title">{name}</h3></a><div class="card-body"><span class="price"><bdi>'
        f'<span class="symbol">$</span>{number % 90 + 5}.99</bdi></span><span class="stars" title="Rated 4"></span>'
        f'<button class="add" type="button" data-id="{number}">Add to cart</button></div></div></li>\n'
    )


def _media(number: int) -> str:
    """A video on every tenth page, and a translation on another site for all."""
    head = (
        f'<link rel="alternate" hreflang="en" href="{path(number)}">'
        f'<link rel="alternate" hreflang="de" href="https://de.shop.example{path(number)}">'
    )
    if number % 10:
        return head
    return head + (
        '<script type="application/ld+json">{"@type": "VideoObject", "name": "In use", "description": "A film",'
        f'"thumbnailUrl": "/img/{number}.jpg", "contentUrl": "/film/{number}.mp4", "duration": "PT1M"}}</script>'
    )


def page(number: int, size: int, *, edition: str = "", media: bool = False) -> bytes:
    """About 30 KB with 94 links: a menu, this page's children, and product cards from all over the shop."""
    rng = random.Random(number)
    name = " ".join(rng.choices(_words(), k=4))
    children = range(number * CHILD_LINKS + 1, min(size, (number + 1) * CHILD_LINKS + 1))
    more = [*children, *rng.choices(range(size), k=CHILD_LINKS - len(children))]
    cards = "".join(map(_card, rng.choices(range(size), k=CARDS)))
    script = (
        f"<script>window.dataLayer = [{', '.join(f'{{id: {number}, step: {step}}}' for step in range(100))}];</script>"
    )
    pictures = "".join(f'<img src="/img/{number}-{view}.jpg" alt="{name}">' for view in range(3))
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{name}</title>'
        f'<meta name="viewport" content="width=device-width"><meta name="description" content="{name}">'
        f'<link rel="stylesheet" href="data:text/css,"><link rel="canonical" href="{path(number)}">'
        f"{_media(number) if media else ''}{script}</head>"
        f"<body><header><nav><ul>{_menu(size)}</ul></nav></header>"
        f"<main><h1>{name}{edition}</h1>{pictures}{''.join(rng.choices(_paragraphs(), k=PARAGRAPHS))}"
        f'<section class="related"><h2>See also</h2><ul class="products">{cards}</ul></section></main>'
        f"<aside><ul>{''.join(map(_link, more))}</ul></aside><footer>The shop</footer></body></html>"
    ).encode()
