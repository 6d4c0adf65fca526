"""Runs the stages in turn, spending the language model only where the evidence leaves doubt."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.segmenter.decoding.evidence import weigh
from cython.cimports.segmenter.decoding.lattice import build_lattice
from cython.cimports.segmenter.decoding.matching import NO_RULE, UserWords, read_symbols
from cython.cimports.segmenter.decoding.scan import Source, scan, source_of
from cython.cimports.segmenter.decoding.strings import list_words
from cython.cimports.segmenter.decoding.user import steer_gaps
from cython.cimports.segmenter.decoding.viterbi import search
from cython.cimports.segmenter.decoding.workspace import (
    MAY_CUT,
    MAY_JOIN,
    NOWHERE,
    Scoring,
    Workspace,
    borrow_workspace,
    return_workspace,
)
from cython.cimports.segmenter.model.layout import COST_SCALE, WEIGHT_SCALE

# Wider than any margin of the evidence, narrower than that of a wall.
NO_BEAM = 1 << 18
# Below this many characters, handing over the GIL costs more than it frees.
LONG_TEXT = cython.declare(cython.Py_ssize_t, 2048)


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

    @cython.ccall
    def segment(self, text: object) -> list:
        work = self.decoded(text)
        words = list_words(work.characters, work.ends, work.word_count)
        return_workspace(work)
        return words

    def rule(self, word) -> int:
        """The user's rule for a word by itself, or NO_RULE."""
        return NO_RULE if self.user is None else self.user.rule(self.tables, word)

    @cython.cfunc
    def decoded(self, text: object) -> Workspace:
        """A borrowed workspace that holds the text's best segmentation."""
        source = source_of(text)
        work = borrow_workspace()
        if source.end < LONG_TEXT:
            self.decode(source, work)
        else:
            with cython.nogil:
                self.decode(source, work)
        return work

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def prepare(self, source: Source, work: Workspace) -> cython.int:
        """Everything that comes before the lattice."""
        scan(self.tables, source, work)
        if self.user is not None:
            read_symbols(cython.address(self.user.lexicon), work)
        weigh(self.tables, self.beam, work)
        if self.user is not None:
            steer_gaps(self.user, self.scoring, work)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def decode(self, source: Source, work: Workspace) -> cython.int:
        """Leave the best segmentation in `work.ends`."""
        self.prepare(source, work)
        list_stops(work)
        _list_starts_near_doubt(work, self.tables.order)
        build_lattice(self.tables, self.scoring, self.user, work)
        search(self.tables, work, False)
        _settle_best_path(work)
        _list_ends(work)
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def list_stops(work: Workspace) -> cython.void:
    stops, units, chart = work.stops, work.units, work.chart
    count: int32_t = 0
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
    # One bit for each stop from `order - 1` behind to `order` ahead: is it open?
    nearby: uint32_t = 0
    window: uint32_t = (1 << 2 * order) - 1
    count: int32_t = 0
    for ahead in range(last + order):
        nearby = (nearby << 1 | ((units[stops[min(ahead, last)]].gap & MAY_JOIN) != 0)) & window
        if ahead >= order:
            starts[count] = stops[ahead - order]
            count += nearby != 0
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


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_ends(work: Workspace) -> cython.void:
    stops, units, ends = work.stops, work.units, work.ends
    count: int32_t = 0
    # The first and last words are the boundaries that the scanner added.
    for stop in range(2, work.stop_count - 1):
        ends[count] = units[stops[stop]].offset
        count += not units[stops[stop]].gap & MAY_JOIN
    work.word_count = count
