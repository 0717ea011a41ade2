"""Attention over the block cache, registered with transformers so that its own model classes call it.

A forward pass sees one long row: the new tokens of every sequence, end to end, with no padding.
"""

from collections import defaultdict
from dataclasses import dataclass
from threading import Event
from typing import Any

import torch
from torch.nn.functional import embedding_bag, scaled_dot_product_attention
from transformers import AttentionInterface

from simstud.models.local.cache import BLOCK, Cache
from simstud.models.local.request import Stopped

NAME = "simstud"
# Up to this many new tokens of a sequence attend one by one, in one call with the other sequences'.
FEW = 12


@dataclass
class Span:
    """Consecutive new tokens of one sequence."""

    offset: int  # in the pass's row
    position: int  # in the sequence
    count: int
    blocks: list[int]

    def visible(self, window: int | None) -> range:
        """The numbers of the blocks that these tokens attend to."""
        first = max(0, self.position - window + 1) if window else 0
        return range(first // BLOCK, (self.position + self.count - 1) // BLOCK + 1)


class Pass:
    """Where one forward pass writes and reads, worked out once for all layers."""

    def __init__(self, cache: Cache, spans: list[Span], stop: Event) -> None:
        self.cache, self.spans, self.stop = cache, spans, stop
        places = [
            (position, span.blocks[position // BLOCK], position % BLOCK)
            for span in spans
            for position in range(span.position, span.position + span.count)
        ]
        self.positions, self.blocks, self.slots = torch.tensor(
            places, device=cache.keys.device
        ).T.contiguous()
        self._readers: dict[int | None, list[Gathered | InPlace]] = {}

    def readers(self, window: int | None, heads: int) -> "list[Gathered | InPlace]":
        if window not in self._readers:
            self._readers[window] = self._plan(window, heads)
        return self._readers[window]

    def _plan(self, window: int | None, heads: int) -> "list[Gathered | InPlace]":
        readers: list[Gathered | InPlace] = [
            Gathered([span], window, heads, self.cache) for span in self.spans if span.count > FEW
        ]
        singles = [
            Span(span.offset + step, span.position + step, 1, span.blocks)
            for span in self.spans
            if span.count <= FEW
            for step in range(span.count)
        ]
        if singles and reads_in_place(self.cache):
            return [*readers, InPlace(singles, window, heads, self.cache)]
        similar = defaultdict(list)  # so that padding at most doubles a sequence
        for span in singles:
            similar[len(span.visible(window)).bit_length()].append(span)
        return readers + [Gathered(spans, window, heads, self.cache) for spans in similar.values()]


class Gathered:
    """Copies the blocks side by side for torch's own attention. The spans are equally long."""

    def __init__(self, spans: list[Span], window: int | None, heads: int, cache: Cache) -> None:
        device, key_heads = cache.keys.device, cache.keys.shape[2]
        seen = [span.visible(window) for span in spans]
        most = max(map(len, seen))
        table = [
            span.blocks[each.start : each.stop] + [span.blocks[0]] * (most - len(each))
            for span, each in zip(spans, seen, strict=True)
        ]
        starts = [
            (span.offset, span.position - each.start * BLOCK) for span, each in zip(spans, seen, strict=True)
        ]
        offsets, positions = torch.tensor(starts, device=device).T[..., None] + torch.arange(
            spans[0].count, device=device
        )
        # Sequence, head, block: in the order that attention reads, so that one copy is enough.
        firsts = torch.tensor(table, device=device)[:, None] * key_heads
        self.tiles = (firsts + torch.arange(key_heads, device=device)[:, None]).flatten()
        self.shape = (len(spans), key_heads, -1, cache.values.shape[-1])
        self.offsets = offsets.flatten()
        in_view = _in_view(positions[:, None, :, None] - torch.arange(most * BLOCK, device=device), window)
        # Query heads that share a key head become more rows of one head, so that no key is repeated.
        mask = cache.values.new_zeros(in_view.shape).masked_fill_(~in_view, -torch.inf)
        self.mask = mask.repeat(1, 1, heads // key_heads, 1)

    def read(
        self, queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, scale: float
    ) -> torch.Tensor:
        keys = keys.mT.flatten(0, 1).index_select(0, self.tiles).reshape(self.shape)
        values = values.flatten(0, 1).index_select(0, self.tiles).reshape(self.shape)
        queries = queries[:, self.offsets].unflatten(1, (len(keys), -1)).transpose(0, 1)
        grouped = queries.contiguous().view(self.shape)
        output = scaled_dot_product_attention(grouped, keys, values, attn_mask=self.mask, scale=scale)
        return output.reshape(queries.shape).transpose(1, 2).flatten(0, 1)


class InPlace:
    """Single tokens attend to blocks where they lie, since on a CPU a copy costs more than the arithmetic.

    `embedding_bag` sums chosen rows under given weights. A block's scores are its key rows (one for each
    dimension) weighted by the query, and the output is the value rows weighted by the attention.
    """

    def __init__(self, spans: list[Span], window: int | None, heads: int, cache: Cache) -> None:
        pairs = [
            (row, column, span.blocks[number], span.position - number * BLOCK)
            for row, span in enumerate(spans)
            for column, number in enumerate(span.visible(window))
        ]
        self.rows, self.columns, blocks, distances = torch.tensor(pairs).T.contiguous()
        self.offsets = torch.tensor([span.offset for span in spans])
        self.asking = self.offsets[self.rows]
        self.hidden = ~_in_view(distances[:, None] - torch.arange(BLOCK), window)
        self.by_block = torch.full((heads, len(spans), int(self.columns.max()) + 1), -torch.inf)

        key_heads, width = cache.keys.shape[2:4]
        head = torch.arange(heads)[:, None]
        tiles = (blocks * key_heads + head // (heads // key_heads)).int().view(-1, 1)
        self.key_rows = (tiles * width + torch.arange(width, dtype=torch.int32)).flatten()
        self.key_bags = torch.arange(0, len(self.key_rows), width, dtype=torch.int32)
        self.value_rows = (tiles * BLOCK + torch.arange(BLOCK, dtype=torch.int32)).flatten()
        firsts = (self.columns == 0).nonzero().flatten()
        self.value_bags = ((head * len(pairs) + firsts) * BLOCK).int().flatten()

    def read(
        self, queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, scale: float
    ) -> torch.Tensor:
        heads, _, width = queries.shape
        asking = (queries * scale).index_select(1, self.asking).flatten()
        scores = embedding_bag(
            self.key_rows, keys.view(-1, BLOCK), self.key_bags, mode="sum", per_sample_weights=asking
        )
        scores = scores.view(heads, -1, BLOCK).masked_fill_(self.hidden, -torch.inf)
        # A softmax within each block, then one between a sequence's blocks.
        weights = scores.softmax(-1)
        self.by_block[:, self.rows, self.columns] = scores.amax(-1) - weights.amax(-1).log_()
        weights *= self.by_block.softmax(-1)[:, self.rows, self.columns, None]
        output = embedding_bag(
            self.value_rows,
            values.view(-1, width),
            self.value_bags,
            mode="sum",
            per_sample_weights=weights.flatten(),
        )
        return output.view(heads, -1, width).transpose(0, 1)


def reads_in_place(cache: Cache) -> bool:
    # In a lower precision `embedding_bag` would round the scores, which torch's own attention does not.
    return cache.keys.is_cpu and cache.keys.dtype == torch.float32


def _in_view(distance: torch.Tensor, window: int | None) -> torch.Tensor:
    return (distance >= 0) & (distance < window) if window else distance >= 0


def attend(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: None,
    *,
    scaling: float,
    simstud_pass: Pass,
    sliding_window: int | None = None,
    **unused: Any,
) -> tuple[torch.Tensor, None]:
    plan = simstud_pass
    if plan.stop.is_set():
        raise Stopped
    keys, values = plan.cache.keys[module.layer_idx], plan.cache.values[module.layer_idx]
    keys[plan.blocks, :, :, plan.slots] = key[0].transpose(0, 1)
    values[plan.blocks, :, plan.slots] = value[0].transpose(0, 1)
    _, heads, count, width = query.shape
    output = query.new_empty(count, heads, width)
    for reader in plan.readers(sliding_window, heads):
        output[reader.offsets] = reader.read(query[0], keys, values, scaling)
    return output[None], None


AttentionInterface.register(NAME, attend)
