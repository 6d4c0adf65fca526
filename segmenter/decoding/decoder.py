"""Runs the stages in turn, spending the language model only where the evidence leaves doubt."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.segmenter.decoding.evidence import weigh
from cython.cimports.segmenter.decoding.lattice import build_lattice
from cython.cimports.segmenter.decoding.matching import UserWords, read_symbols
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.decoding.scan import begin_text, hide_invisible, scan
from cython.cimports.segmenter.decoding.source import Source
from cython.cimports.segmenter.decoding.stretches import (
    STRETCH_UNITS,
    next_start,
    restore_invisible,
    take_words,
)
from cython.cimports.segmenter.decoding.user import find_matches, steer_gaps
from cython.cimports.segmenter.decoding.viterbi import search
from cython.cimports.segmenter.decoding.workspace import (
    MAY_CUT,
    MAY_JOIN,
    NOWHERE,
    Scoring,
    Workspace,
)
from cython.cimports.segmenter.model.layout import COST_SCALE, WEIGHT_SCALE

# Wider than any margin of the evidence, narrower than that of a wall.
NO_BEAM = 1 << 18


@cython.final
@cython.cclass
class Decoder:
    """A model's tables with the settings of one segmenter. Immutable, so threads share it."""

    def __init__(self, model, evidence: float, user: UserWords | None = None):
        self.user = user
        self.tables = model.tables
        weight = round(evidence * COST_SCALE / WEIGHT_SCALE)
        self.scoring = Scoring(
            weight=weight, unknown_penalty=round(model.unknown_penalty * WEIGHT_SCALE)
        )
        # The model's beam is in weighted nats; margins are in unweighted steps.
        self.beam = (
            max(1, min(round(model.beam * COST_SCALE / weight), NO_BEAM)) if weight else NO_BEAM
        )

    def decode(self, source: Source, work: Workspace, result: Result) -> cython.int:
        """Add a text and its best segmentation to the result."""
        result.add_text(source)
        start = result.first_character
        begin_text(work, result.characters + start, result.length - start)
        if not self._decode_stretches(work, result):
            hide_invisible(self.tables, work)
            self._decode_stretches(work, result)
            restore_invisible(work, result)
        return 0

    def _decode_stretches(self, work: Workspace, result: Result) -> cython.int:
        """False if it gave up at an invisible character."""
        result.word_count = result.first_word
        has_patterns: cython.bint = self.user is not None and self.user.find_spans is not None
        most_units = STRETCH_UNITS + (find_matches(self.user, work) if has_patterns else 0)
        start: int32_t = 0
        while start < work.text_length:
            if scan(self.tables, start, most_units, work) and work.text != work.visible:
                return False
            self.prepare(work)
            list_stops(work)
            _list_starts_near_doubt(work, self.tables.order)
            build_lattice(self.tables, self.scoring, self.user, work)
            search(self.tables, work, False)
            _settle_best_path(work)
            take_words(work, result, has_patterns)
            start = next_start(work, result)
        return True

    def prepare(self, work: Workspace) -> cython.int:
        """Everything that comes between the scan and the lattice."""
        if self.user is not None:
            read_symbols(cython.address(self.user.lexicon), work)
        weigh(self.tables, self.beam, work)
        if self.user is not None:
            steer_gaps(self.user, self.scoring, work)
        return 0


def list_stops(work: Workspace) -> cython.void:
    stops, units, chart = work.stops, work.units, work.chart
    count: cython.size_t = 0
    for unit in range(work.unit_count + 1):
        stops[count] = unit
        count += units[unit].gap & MAY_CUT
        chart[unit] = NOWHERE
    work.stop_count = count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_starts_near_doubt(work: Workspace, order: cython.int) -> cython.void:
    """After `order - 1` settled words, every path is in the same state and pays the same.

    So nothing is lost if the lattice covers only the doubtful stretches, with that many settled
    words on either side.
    """
    stops, units, starts, last = work.stops, work.units, work.starts, work.stop_count - 1
    for extra in range(1, order):
        stops[last + extra] = stops[last]
    # One bit for each stop from `order - 1` behind to `order` ahead: is it open?
    nearby: uint32_t = 0
    window: uint32_t = MAY_JOIN * ((1 << 2 * order) - 1)
    for stop in stops[:order]:
        nearby = 2 * nearby + (units[stop].gap & MAY_JOIN)
    count: cython.size_t = 0
    for place in range(last):
        nearby = 2 * nearby + (units[stops[place + order]].gap & MAY_JOIN)
        starts[count] = stops[place]
        count += (nearby & window) != 0
    work.start_count = count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _settle_best_path(work: Workspace) -> cython.void:
    """Afterwards a word starts at just those units that may not join the one before."""
    best = work.hypothesis_count - 1
    while best != NOWHERE:
        work.units[work.hypotheses[best].position].gap &= ~MAY_JOIN
        best = work.hypotheses[best].previous
