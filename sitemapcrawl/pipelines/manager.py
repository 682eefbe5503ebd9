"""Runs the pipelines."""

from functools import cached_property
from typing import Any

from scrapy.pipelines import ItemPipelineManager

from sitemapcrawl.component import Hook, plain_hooks


class PipelineManager(ItemPipelineManager):
    @cached_property
    def _plain_hooks(self) -> list[list[Hook]] | None:
        return plain_hooks(self, "process_item")

    async def process_item_async(self, item: Any) -> Any:
        if self._plain_hooks is None:
            return await super().process_item_async(item)
        for process in self._plain_hooks[0]:
            item = process(item)
        return item
