"""Runs the pipelines."""

from functools import cached_property
from typing import Any

from scrapy.pipelines import ItemPipelineManager

from sitemapcrawl.component import are_all_ours


class PipelineManager(ItemPipelineManager):
    @cached_property
    def _has_only_our_pipelines(self) -> bool:
        return are_all_ours(self.middlewares)

    async def process_item_async(self, item: Any) -> Any:
        if not self._has_only_our_pipelines:
            return await super().process_item_async(item)
        for process in filter(None, self.methods["process_item"]):
            item = process(item)
        return item
