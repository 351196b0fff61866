cimport cython

from onestroke.base._bits cimport lowest_bit
from onestroke.maze._heap cimport Heap
from onestroke.maze._search cimport Search, cut, prefetch

ctypedef Py_ssize_t index_t

cdef enum:
    BUCKETS = 4096
    CHUNK = 32
    BATCH = 128
    CELL = (1 << 29) - 1
    FLOATS = 1
    BACKWARDS = 2
    NO_WAY = 8
    BAND_TURN = 32
    RUN = 16

cdef double UNREACHED, ROOT_TWO, FINEST
cdef index_t LONG_FRONTIER, LONG_SEARCH

cdef class Terrain(Search):
    cdef const unsigned char[::1] legal, small
    cdef const double[::1] large, prices
    cdef unsigned char[::1] is_end, came
    cdef int[::1] offsets, tops, spare, below, homes, due
    cdef unsigned int[::1] log, entries, new_entries
    cdef double[::1] spent, offers, far_offers, new_offers, batch
    cdef Heap heap
    cdef list sources
    cdef index_t diagonal, payer
    cdef double widest, width, per_width, floor, slack, per_row, columns, beyond, best, limit
    cdef double least, by_sum, by_difference
    cdef double middle_row, middle_col, half_height, half_width
    cdef index_t stride, first_end, last_end, arrival, used, most_used, margin
    cdef index_t first, last, bucket, band, bands, band_shift, shift
    cdef index_t count_before, noted, reached, spilt, allowance
    cdef readonly index_t count
    cdef long long far_count

    cpdef spread(self, list starts)
    cpdef bint has_settled(self, index_t at)
    @cython.locals(place=index_t, first=index_t, last=index_t, source=index_t)
    cpdef route_to(self, index_t at)
    @cython.locals(place=index_t, end=index_t, at=index_t, down=double, across=double,
                   apart=double, least=double, cheapest=double)
    cpdef settle_for_closest(self)
    @cython.locals(at=index_t)
    cpdef fill_distances(self, double[::1] spent)
    @cython.locals(place=index_t, at=index_t)
    cpdef fill_field(self, double[::1] spent, short[::1] steps, const short[::1] backs)
    @cython.locals(place=index_t, chunk=index_t)
    cdef void _forget(self) noexcept nogil
    @cython.locals(place=index_t, at=index_t, top=index_t, bottom=index_t, left=index_t,
                   right=index_t, pull=double, corner=double)
    cdef void _aim(self) noexcept nogil
    @cython.final
    cdef void _add_start(self, index_t at) noexcept nogil
    cdef bint _has_room(self) noexcept nogil
    @cython.locals(old=index_t, size=index_t, place=index_t)
    cdef _make_room(self)
    @cython.locals(before=index_t, least=double)
    cdef bint _advance(self, long long steps) noexcept nogil
    @cython.locals(first=index_t)
    @cython.final
    cdef inline void _move_on(self) noexcept nogil
    @cython.locals(bucket=index_t, place=index_t, held=int)
    @cython.final
    cdef inline index_t _first_filled(self) noexcept nogil
    @cython.locals(home=index_t, top=index_t, count=index_t, chunk=index_t, place=index_t,
                   entry=cython.uint, offer=double)
    @cython.final
    cdef inline void _draw(self, index_t first) noexcept nogil
    @cython.final
    cdef inline bint _is_due(self) noexcept nogil
    @cython.locals(steps=cython.ulonglong, count=index_t, reached=index_t, drawn=index_t,
                   eight=index_t, place=index_t, entry=index_t, at=index_t, near=index_t,
                   ahead=index_t, step=index_t, way=index_t, spent=double, known=double)
    @cython.final
    cdef inline index_t _step_from(self, index_t first, index_t payer) noexcept nogil
    @cython.final
    cdef index_t _expand(self, index_t first) noexcept nogil
    @cython.locals(up=index_t, down=index_t, held=index_t)
    @cython.final
    cdef inline index_t _gains(self, index_t at, double spent, index_t payer) noexcept nogil
    @cython.final
    cdef inline bint _holds(self, index_t at, index_t near, double spent,
                            index_t slanted, index_t payer) noexcept nogil
    @cython.locals(paid=index_t)
    @cython.final
    cdef inline double _price(self, index_t at, index_t near, index_t slanted,
                              index_t payer) noexcept nogil
    @cython.locals(place=index_t, slot=index_t, total=double)
    @cython.final
    cdef void _queue_new(self, index_t count) noexcept nogil
    @cython.locals(row=int, down=double, across=double)
    @cython.final
    cdef inline double _estimate(self, int at, bint to_box) noexcept nogil
    @cython.final
    cdef inline int _bucket_of(self, double total) noexcept nogil
    @cython.locals(home=index_t, top=index_t, chunk=index_t)
    @cython.final
    cdef inline index_t _slot_in(self, index_t bucket, long long entry) noexcept nogil
    @cython.locals(slot=index_t)
    @cython.final
    cdef inline void _queue(self, unsigned int entry, double offer, index_t bucket) noexcept nogil
    @cython.final
    cdef void _put_far(self, unsigned int entry, double offer) noexcept nogil
    @cython.locals(_=int, bucket=index_t, item=cython.longlong)
    @cython.final
    cdef void _fetch(self) noexcept nogil
    @cython.final
    cdef void _lay_buckets(self, double least, double width) noexcept nogil
    @cython.locals(in_credit=bint, least=double)
    @cython.final
    cdef void _lay_again(self) noexcept nogil
    @cython.locals(chunk=index_t, home=index_t, top=index_t)
    @cython.final
    cdef void _spill(self) noexcept nogil
    cdef index_t _longest(self) noexcept nogil
    @cython.locals(place=index_t, at=index_t)
    cdef index_t _write(self, unsigned char[::1] ways, index_t last) noexcept nogil
