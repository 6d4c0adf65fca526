"""Perfect hashing by hash-and-displace: a look-up is one probe, in a table that is 95% full."""

from array import array

import cython
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.segmenter.model.hashing import Index, reduce, scramble, steer

KEYS_PER_BUCKET = 5
LOAD = 0.95
PILOTS = cython.declare(uint64_t, 1 << 16)
EMPTY = (1 << 64) - 1


def open_index(pilots: object, slots: cython.size_t) -> Index:
    """A view of some pilots, which the caller keeps alive. The last of them is the seed."""
    view: cython.const[uint16_t][::1] = pilots
    if len(view) < 2 or not slots:
        raise ValueError("a hash table has no slots")
    buckets = len(view) - 1
    return Index(
        pilots=cython.address(view[0]),
        multiplier=_multiplier(view[buckets]),
        buckets=buckets,
        slots=slots,
    )


@cython.cfunc
@cython.exceptval(check=False)
def _multiplier(seed: uint16_t) -> uint64_t:
    """Odd, so that distinct keys have distinct hashes."""
    multiplier = scramble(1)
    for _ in range(seed):
        multiplier = scramble(multiplier)
    return multiplier


@cython.final
@cython.cclass
class PerfectHash:
    """Gives each of some distinct keys a slot of its own: `slots[i]` is that of `keys[i]`."""

    pilots = cython.declare(object, visibility="readonly")
    slots = cython.declare(object, visibility="readonly")
    size = cython.declare(cython.size_t, visibility="readonly")

    def __init__(self, keys: cython.const[uint64_t][::1]):
        self.pilots = array("H", [0]) * (len(keys) // KEYS_PER_BUCKET + 2)
        self.slots = array("I", [0]) * len(keys)
        self.size = int(len(keys) / LOAD) + 64
        # Keys with a pattern can crowd a bucket under one multiplier, but not under most.
        last = len(self.pilots) - 1
        while not _place_all(keys, self.pilots, self.slots, self.size):
            if not self.pilots[last] and len(set(keys)) < len(keys):
                raise ValueError("the keys of a hash table must be distinct")
            self.pilots[last] += 1

    def arrange(self, entries: cython.const[uint64_t][::1]) -> array:
        """The table that holds `entries[i]` in the slot of `keys[i]`, and all ones elsewhere."""
        result = array("Q", [EMPTY]) * self.size
        table: uint64_t[::1] = result
        slots: uint32_t[::1] = self.slots
        for key in range(slots.shape[0]):
            table[slots[key]] = entries[key]
        return result


@cython.cfunc
def _place_all(
    keys: cython.const[uint64_t][::1],
    pilots: uint16_t[::1],
    slots: uint32_t[::1],
    size: cython.size_t,
) -> cython.bint:
    buckets = pilots.shape[0] - 1
    multiplier = _multiplier(pilots[buckets])
    starts: uint32_t[::1] = array("I", [0]) * (buckets + 1)
    members: uint32_t[::1] = array("I", [0]) * (keys.shape[0] + 1)
    grouped: uint64_t[::1] = array("Q", [0]) * (keys.shape[0] + 1)
    taken: uint8_t[::1] = bytearray(size)

    # A counting sort of the keys by bucket.
    largest: uint32_t = 0
    for key in range(keys.shape[0]):
        starts[reduce(keys[key] * multiplier, buckets)] += 1
    for bucket in range(buckets):
        largest = max(largest, starts[bucket])
    for bucket in range(buckets):
        starts[bucket + 1] += starts[bucket]
    for key in range(keys.shape[0]):
        bucket = reduce(keys[key] * multiplier, buckets)
        starts[bucket] -= 1
        members[starts[bucket]] = key
        grouped[starts[bucket]] = keys[key] * multiplier

    # Large buckets go first, while the table is still empty enough to fit them.
    crowd: cython.Py_ssize_t
    for crowd in range(largest, 0, -1):
        for bucket in range(buckets):
            first: cython.Py_ssize_t = starts[bucket]
            if starts[bucket + 1] - first != crowd:
                continue
            pilot = _claim_slots(
                cython.address(grouped[first]), crowd, cython.address(taken[0]), size
            )
            if pilot == PILOTS:
                return False
            pilots[bucket] = pilot
            for member in range(first, first + crowd):
                slots[members[member]] = steer(grouped[member], pilot, size)
    return True


@cython.cfunc
@cython.exceptval(check=False)
def _claim_slots(
    hashes: cython.pointer[uint64_t],
    count: cython.Py_ssize_t,
    taken: cython.pointer[uint8_t],
    size: cython.size_t,
) -> uint64_t:
    """The first pilot that sends all these keys to free slots, or PILOTS if there is none."""
    pilot: uint64_t
    for pilot in range(PILOTS):
        claimed: cython.Py_ssize_t = 0
        while claimed < count and not taken[steer(hashes[claimed], pilot, size)]:
            taken[steer(hashes[claimed], pilot, size)] = True
            claimed += 1
        if claimed == count:
            return pilot
        for key in range(claimed):
            taken[steer(hashes[key], pilot, size)] = False
    return PILOTS
