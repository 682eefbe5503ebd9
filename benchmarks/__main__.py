from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.extremes import extremes
from benchmarks.features import extensions, scrapyd, workers
from benchmarks.manuals import manuals
from benchmarks.nights import nights
from benchmarks.recrawl import recrawl
from benchmarks.scale import latency, million
from benchmarks.shapes import shapes
from benchmarks.speed import markup, speed
from benchmarks.validating import validate

BENCHMARKS = {
    each.__name__: each
    for each in (
        speed,
        markup,
        manuals,
        latency,
        million,
        recrawl,
        nights,
        validate,
        extensions,
        workers,
        scrapyd,
        shapes,
        extremes,
    )
}


@click.command(epilog="\n\n".join(f"{name}: {each.__doc__}" for name, each in BENCHMARKS.items()))
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names: tuple[str, ...]) -> None:
    """Run the named benchmarks, by default `speed`, and print their tables. Run nothing beside them."""
    for name in names or ["speed"]:
        click.echo(f"\n{name}: {BENCHMARKS[name].__doc__}")
        with TemporaryDirectory() as work:
            BENCHMARKS[name](Path(work))


if __name__ == "__main__":
    main()
