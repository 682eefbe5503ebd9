"""Upgrading a ledger that an earlier release wrote. The caller's one transaction holds all the steps."""

from collections.abc import Callable

from sqlalchemy import inspect, select, text, update
from sqlalchemy.schema import CreateColumn

from sitemapcrawl.ledger.database import Database
from sitemapcrawl.ledger.schema import FORMAT, metadata, runs, site


def migrate(db: Database, found: int) -> None:
    for number in range(found, FORMAT):
        _STEPS[number](db)
    db.execute(update(site).values(format=FORMAT))


def _from_format_1(db: Database) -> None:
    for table, old, new in (
        ("urls", "address", "path"),
        ("urls", "met", "found_in"),
        ("outbox", "address", "path"),
        ("pages", "body_hash", "fingerprint"),
        ("pages", "gist", "word_hash"),
        ("pages", "likeness", "variant_hash"),
        ("runs", "purpose", "resume_key"),
        ("sitemap_files", "named_by", "referenced_in"),
    ):
        db.execute(text(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}"))
    db.execute(text("DROP TABLE queue"))  # an unfinished run starts over, since its pages were read differently
    _add_missing(db)
    moved = ("header_date", "content_hash", "hash_version", "edits", "watched_since")
    db.execute(
        text(
            f"INSERT INTO history (id, lastmod, source, moved_alone, declared_date, {', '.join(moved)}) "
            f"SELECT e.id, e.lastmod, 'earlier', 0, p.declared_date, {', '.join(f'e.{name}' for name in moved)} "
            "FROM entries AS e LEFT JOIN pages AS p ON p.id = e.id"
        )
    )
    for name in moved:
        db.execute(text(f"ALTER TABLE entries DROP COLUMN {name}"))
    db.execute(text("UPDATE pages SET word_hash = NULL"))  # it was taken of other text
    for id, summary in db.execute(select(runs.c.id, runs.c.summary).order_by(runs.c.id)).all():
        if summary and summary["result"] == "published" and "sitemap" in summary:
            files = summary["files"]
            tag = files[summary["sitemap"].rpartition("/")[2]]
            db.execute(update(site).values(edition=[tag, {name: [digest, None] for name, digest in files.items()}]))
        if summary and "mended" in summary:
            summary["fixed"] = summary.pop("mended")
            db.execute(update(runs).where(runs.c.id == id).values(summary=summary))


def _add_missing(db: Database) -> None:
    """Adds the tables, columns and indexes that the ledger lacks. A new column is nullable, or has a server default."""
    metadata.create_all(db.connection)
    inspector = inspect(db.connection)
    for table in metadata.sorted_tables:
        present = {column["name"] for column in inspector.get_columns(table.name)}
        for column in (each for each in table.columns if each.name not in present):
            definition = CreateColumn(column).compile(db.connection)
            db.execute(text(f"ALTER TABLE {table.name} ADD COLUMN {definition}"))
        for index in table.indexes:
            index.create(db.connection, checkfirst=True)


_STEPS: dict[int, Callable[[Database], None]] = {1: _from_format_1}
