"""The joint opinion of one or more networks."""

from collections.abc import Sequence

import numpy as np

from dialectmt.nmt.encoding.batches import Batch
from dialectmt.nmt.networks.network import Backend, Decoded, Network
from dialectmt.ragged import Floats, Ints


class Stepper:
    """Gives the search its scores, one step at a time, and keeps each hypothesis's decoder state."""

    def __init__(self, members: Sequence[Network], batch: Batch, rows: Ints, ops: Backend) -> None:
        self._members, self._tensor, self._ops = members, batch.tensor, ops
        chunks = batch.select(rows)
        started = [member.start(member.encode(batch.text), chunks) for member in members]
        self._memories, self._states = [memory for memory, _ in started], [state for _, state in started]

    def __call__(self, owners: Ints, parents: Ints, tokens: Ints) -> Floats:
        (owned, continued, previous), rows = map(self._tensor, (owners, parents, tokens[:, None])), self._ops.rows
        steps = [
            member.decode(
                tuple(rows(part, owned) for part in memory), tuple(rows(part, continued) for part in state), previous
            )
            for member, memory, state in zip(self._members, self._memories, self._states, strict=True)
        ]
        self._states = [step.state for step in steps]
        return mix(steps, self._ops)[:, 0]


def mix(opinions: Sequence[Decoded], ops: Backend) -> Floats:
    """The log of the members' mean probabilities."""
    each = [ops.to_numpy(opinion.log_probabilities) for opinion in opinions]
    return each[0] if len(each) == 1 else np.log(np.exp(each).mean(0))
