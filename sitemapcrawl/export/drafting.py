"""Brings the ledger's entries in line with the verdicts, and notes what that changed."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from sitemapcrawl.export import hints
from sitemapcrawl.export.dating import Dater
from sitemapcrawl.items import Flag
from sitemapcrawl.ledger import entries, history
from sitemapcrawl.ledger.database import in_batches
from sitemapcrawl.ledger.entries import ADDED, CHANGED, REMOVED, Draft, Entry, Shard
from sitemapcrawl.ledger.history import History
from sitemapcrawl.ledger.ids import ids_of
from sitemapcrawl.options import Options
from sitemapcrawl.options.rules import Rule
from sitemapcrawl.protocol.extensions import switched_on
from sitemapcrawl.protocol.extensions.base import Subject
from sitemapcrawl.protocol.writer import url_element
from sitemapcrawl.settle.graph import OK, SiteGraph
from sitemapcrawl.settle.masks import ids_in, mask_of, without
from sitemapcrawl.web.patterns import Patterns

_NO_RULE = Rule(())
Extras = dict[str, Any]


class Drafter:
    def __init__(self, graph: SiteGraph, options: Options, dater: Dater, visits: Mapping[str, float] | None) -> None:
        self.changes: Counter[str] = Counter()
        self.touched: set[Shard] | None = None  # where it is known that all others are as they were
        self._dater = dater
        self._graph, self._options, self._visits = graph, options, visits
        self._scope = graph.config.site.scope
        self._extensions = switched_on(options)
        self._furniture = graph.model.furniture if options.images else frozenset()
        self._rules = [(Patterns(rule.match), rule) for rule in options.rules]
        self._most_popular = max(visits.values() if visits else graph.walk.inbound or (), default=0)

    def draft(self) -> None:
        graph, db = self._graph, self._graph.db
        entries.clear_changes(db)
        is_listed = mask_of(graph.outcomes, [OK])
        ids: Iterable[int] = ids_in(is_listed)
        if (revised := graph.revised) is not None:
            self.touched = set()
            ids = sorted(filter(is_listed.__getitem__, self._with_dependents(revised, is_listed)))
        for gone in in_batches(ids_in(without(graph.was_listed, is_listed))):
            self._touch(entries.remove(db, gone))
            self._note([(id, REMOVED) for id in gone])
        for batch in in_batches(ids):
            self._draft_batch(batch)

    def _with_dependents(self, revised: set[int], is_listed: bytearray) -> set[int]:
        """Adds the pages that these name or named as alternates, and the entries that age."""
        graph, db, resolver = self._graph, self._graph.db, self._graph.config.site.resolver
        revised = revised.union(
            ids_in(without(graph.was_listed, is_listed)), ids_in(without(is_listed, graph.was_listed))
        )
        found = set(revised)
        for batch in in_batches(revised):
            paths: set[str] = set()
            for row in entries.with_facts(db, batch):
                extras = json.loads(row.facts.extras or "{}")
                for each in self._extensions:
                    paths.update(each.related(extras.get(each.name, ())))
                    paths.update(each.related(each.recover(row.entry.xml, resolver)) if row.entry else ())
            found.update(ids_of(db, paths).values())
        return found.union(*(entries.in_section(db, each.section) for each in self._extensions if each.section))

    def _touch(self, shards: Iterable[Shard]) -> None:
        if self.touched is not None:
            self.touched.update(shards)

    def _draft_batch(self, ids: list[int]) -> None:
        db = self._graph.db
        rows = entries.with_facts(db, ids)
        extras = {row.id: json.loads(row.facts.extras) for row in rows if row.facts.extras}
        related = self._listed_relations(extras)
        revised, histories, changes = [], [], []
        for row in rows:
            id, before = row.id, row.entry
            dated, edited = self._dater.date(id, row.facts, row.history)
            entry = self._entry(row, dated, extras.get(id), related)
            if dated != row.history:
                histories.append((id, dated))
            if entry != before:
                revised.append((id, entry))
                self._touch([(before.section, before.shard)] if before else ())
            if before is None:
                changes.append((id, ADDED))
            elif edited or _has_moved(entry, before):
                changes.append((id, CHANGED))
        entries.store(db, revised)
        history.store(db, histories)
        self._note(changes)

    def _entry(self, row: Draft, dated: History, extras: Extras | None, related: Mapping[str, Extras]) -> Entry:
        id, path, facts, before, _ = row
        flags, depth, rule = facts.flags or 0, self._graph.walk.depth(id), self._rule(path)
        is_article, lastmod = bool(flags & Flag.ARTICLE), dated.lastmod
        watched_for = facts.fetched - dated.watched_since if facts.fetched and dated.watched_since else 0
        changefreq = rule.changefreq or hints.changefreq(dated.edits, watched_for, depth, is_article=is_article)
        priority = self._priority(id, path, depth, is_article) if rule.priority is None else rule.priority

        section, more = rule.shard or "", ""
        if extras:
            no_images, now = bool(flags & Flag.NOIMAGEINDEX), self._graph.config.now
            policy = self._graph.config.site.policy
            subject = Subject(path, self._scope, no_images, bool(rule.news), now, related, self._furniture, policy)
            for extension in self._extensions:
                if extension.name in extras and (written := extension.write(extras[extension.name], subject)):
                    more += written
                    section = extension.section or section
        elif before and facts.flags is None:  # this ledger has never seen the page, so its entry says all that is known
            for extension in self._extensions:
                if written := extension.carry_over(before.xml, self._graph.config.now):
                    more += written
                    section = extension.section or section
        xml = url_element(self._scope.loc(path), lastmod, changefreq, priority, more)
        shard = before.shard if before and before.section == section else None
        size = len(xml) if xml.isascii() else len(xml.encode())
        return Entry(section, shard, xml, size, lastmod)

    def _priority(self, id: int, path: str, depth: int | None, is_article: bool) -> float | None:
        inbound = self._graph.walk.inbound
        if self._visits is not None:
            return hints.priority_by_popularity(self._visits.get(path, 0), self._most_popular, depth)
        if inbound is not None:
            return hints.priority_by_popularity(inbound[id], self._most_popular, depth)
        if self._options.priority_by == "none":
            return None
        return hints.priority_by_depth(path, depth, is_article=is_article)

    def _rule(self, path: str) -> Rule:
        """Each setting comes from the first rule that matches and has it."""
        if not self._rules:
            return _NO_RULE
        matching = [vars(rule) for patterns, rule in self._rules if patterns.first_match(path)]
        return Rule(
            **vars(_NO_RULE)
            | {name: value for rule in reversed(matching) for name, value in rule.items() if value is not None}
        )

    def _listed_relations(self, extras: Mapping[int, Extras]) -> dict[str, Extras]:
        paths = {
            path
            for extension in self._extensions
            for data in extras.values()
            if extension.name in data
            for path in extension.related(data[extension.name])
        }
        rows = entries.extras_of(self._graph.db, paths)
        outcomes = self._graph.outcomes
        return {
            path: self._indexed(extras.get(id) or json.loads(stored or "null"), xml)
            for id, path, stored, xml in rows
            if (stored or xml) and outcomes[id] == OK
        }

    def _indexed(self, extras: Extras | None, xml: str) -> Extras:
        resolver = self._graph.config.site.resolver
        return {
            each.name: each.index(extras.get(each.name, ()) if extras else each.recover(xml, resolver))
            for each in self._extensions
        }

    def _note(self, changes: list[tuple[int, str]]) -> None:
        entries.note_changes(self._graph.db, changes)
        self.changes.update(kind for _, kind in changes)


def _has_moved(entry: Entry, before: Entry) -> bool:
    """To another origin. An entry that was taken from a sitemap has no XML."""
    return bool(before.xml) and not entry.xml.startswith(before.xml[: before.xml.index("</loc>")])
