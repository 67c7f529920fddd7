"""Columns are the peaks of ink across a table, where its lines bear out the gutters between."""

cimport cython
from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport Array, push, zeroed
from doc2struct._fast.core.instructions cimport MAX_COLUMNS

cdef enum:
    VALLEY_RATIO = 2  # the peaks beside a gutter are at least this many times as deep
    GRAZE_RATIO = 3  # an interval does not span a column of which it covers less than a third


@cython.final
cdef class ColumnFinder:
    def __cinit__(self):
        self.intervals = Array(sizeof(Interval))
        self.columns = Array(sizeof(Column))
        self.depths = Array(sizeof(int32_t))
        self.owners = Array(sizeof(int32_t))

    cdef int find(self, float resolution) except -1 nogil:
        self.columns.count = 0
        if self.intervals.count == 0:
            return 0
        measure_depths(self, resolution)
        find_peaks(self)
        if add_weak_peaks(self):
            find_peaks(self)
        assign(self)
        count_evidence(self)
        if close_false_gutters(self):
            assign(self)
        return self.columns.count


cdef inline int bin_of(ColumnFinder finder, float x) noexcept nogil:
    cdef float place = (x - finder.origin) * finder.scale + <float>0.5
    return min(<int>place, finder.depths.count - 2) if 0 < place < 2 * MAX_COLUMNS else 0


cdef int measure_depths(ColumnFinder finder, float resolution) except -1 nogil:
    cdef Interval* intervals = <Interval*>finder.intervals.data
    cdef Interval* interval
    cdef float left = intervals[0].left, right = intervals[0].right, bins
    cdef Py_ssize_t index
    for index in range(finder.intervals.count):
        left, right = min(left, intervals[index].left), max(right, intervals[index].right)
    finder.origin = left
    finder.scale = 1 / max(resolution, (right - left) / (MAX_COLUMNS - 2))
    bins = (right - left) * finder.scale
    cdef int32_t* depths = <int32_t*>zeroed(
        finder.depths, (<int>bins if 0 < bins < MAX_COLUMNS else 0) + 3
    )
    for index in range(finder.intervals.count):
        interval = intervals + index
        interval.bin = bin_of(finder, interval.left)
        interval.end_bin = max(bin_of(finder, interval.right), interval.bin + 1)
        depths[interval.bin] += not interval.weak
        depths[interval.end_bin] -= not interval.weak
    for index in range(1, finder.depths.count):
        depths[index] += depths[index - 1]
    return 0


cdef int add_column(ColumnFinder finder, int left, int right) except -1 nogil:
    (<Column*>push(finder.columns))[0] = Column(
        finder.origin + left / finder.scale, finder.origin + right / finder.scale, True, 0, 0, 0
    )
    return 0


cdef int find_peaks(ColumnFinder finder) except -1 nogil:
    cdef int32_t* depths = <int32_t*>finder.depths.data
    cdef int x, depth, left = 0, peak = 0, valley = 0, valley_left = 0, valley_right = 0
    finder.columns.count = 0
    for x in range(finder.depths.count):
        depth = max(depths[x], -depths[x])
        if depth < valley:
            valley, valley_left, valley_right = depth, x, x + 1
        elif depth == valley:
            valley_right += valley_right == x
        elif valley * VALLEY_RATIO <= min(peak, depth):
            if peak:
                add_column(finder, left, valley_left)
            left, peak, valley = valley_right, depth, depth
        elif depth > peak:
            peak = valley = depth
    if peak:
        add_column(finder, left, valley_left)
    return 0


cdef bint add_weak_peaks(ColumnFinder finder) noexcept nogil:
    """Give a column to each weak interval that lies over no ink. Its bins get a depth of -1."""
    cdef int32_t* depths = <int32_t*>finder.depths.data
    cdef Interval* interval
    cdef Py_ssize_t index
    cdef int x, left, right
    cdef bint added = False
    # The lowest headings come first, since they are the likeliest to name one column each.
    for index in reversed(range(finder.intervals.count)):
        interval = <Interval*>finder.intervals.data + index
        if not interval.weak:
            continue
        left, right = interval.bin, interval.end_bin
        for x in range(max(left - 1, 0), min(right + 1, finder.depths.count)):
            if depths[x]:
                break
        else:
            added = True
            for x in range(left, right):
                depths[x] = -1
    return added


cdef inline float overlap(const Interval* interval, const Column* column) noexcept nogil:
    return min(interval.right, column.right) - max(interval.left, column.left)


cdef inline bint grazes(
    const Interval* interval, const Column* edge, const Column* inner
) noexcept nogil:
    cdef float shared = overlap(interval, edge)
    return shared * GRAZE_RATIO < edge.right - edge.left and shared <= overlap(interval, inner)


cdef int index_columns(ColumnFinder finder) except -1 nogil:
    cdef int32_t* owners = <int32_t*>zeroed(finder.owners, finder.depths.count)
    cdef int x = 0, right, index
    for index in range(finder.columns.count):
        right = bin_of(finder, (<Column*>finder.columns.data)[index].right)
        if index == finder.columns.count - 1:
            right = finder.owners.count
        while x < right:
            owners[x] = index
            x += 1
    return 0


cdef int assign(ColumnFinder finder) except -1 nogil:
    cdef Column* columns = <Column*>finder.columns.data
    cdef Interval* interval
    cdef Py_ssize_t index
    cdef int first, last
    index_columns(finder)
    for index in range(finder.intervals.count):
        interval = <Interval*>finder.intervals.data + index
        first = last = (<int32_t*>finder.owners.data)[interval.bin]
        while last + 1 < finder.columns.count and columns[last + 1].left < interval.right:
            last += 1
        if first < last:
            last -= grazes(interval, &columns[last], &columns[last - 1])
            first += first < last and grazes(interval, &columns[first], &columns[first + 1])
        elif interval.left < columns[first].left and first and (
            overlap(interval, &columns[first - 1]) > overlap(interval, &columns[first])
        ):
            first = last = first - 1
        interval.first, interval.last = first, last
        if index and (interval - 1).line == interval.line and (interval - 1).last >= first:
            share_out(interval - 1, interval, &columns[first])
    return 0


cdef void share_out(Interval* left, Interval* right, const Column* disputed) noexcept nogil:
    """Settle which of two neighbours has a column that both touch."""
    if right.last > left.last and (
        left.first == left.last or overlap(left, disputed) > overlap(right, disputed)
    ):
        right.first = left.last + 1
    elif left.first < right.first:
        left.last = right.first - 1
    else:
        right.first, right.last = left.first, left.last


cdef void count_evidence(ColumnFinder finder) noexcept nogil:
    cdef Column* columns = <Column*>finder.columns.data
    cdef Interval* interval
    cdef Py_ssize_t index
    cdef int column
    for index in range(finder.intervals.count):
        interval = <Interval*>finder.intervals.data + index
        columns[interval.first].weak &= interval.weak
        for column in range(interval.first, interval.last):
            columns[column + 1].weak &= interval.weak
            columns[column].weak_bridges += interval.weak
            columns[column].bridges += not interval.weak
        if index and (interval - 1).line == interval.line:
            column = (interval - 1).last
            columns[column].witnesses += column + 1 == interval.first


cdef bint is_false_gutter(const Column* columns, int index, int count) noexcept nogil:
    """Whether the column at `index` and the next are really one."""
    cdef const Column* column = columns + index
    cdef float width = column[1].left - column.right
    if column.witnesses:
        return column.bridges >= column.witnesses
    # A heading that is set off from its figures belongs to the nearer column that is free.
    if column.weak and (index == 0 or (column - 1).witnesses):
        return True
    if column.weak:
        return width < column.left - (column - 1).right
    if column[1].weak:
        return index + 2 == count or column[1].witnesses or (
            width <= column[2].left - column[1].right
        )
    return column.bridges or column.weak_bridges


cdef bint close_false_gutters(ColumnFinder finder) noexcept nogil:
    cdef Column* columns = <Column*>finder.columns.data
    cdef int index, kept = 0, count = finder.columns.count
    # Every gutter is judged before any column moves; `bridges` then holds the verdict.
    for index in range(count - 1):
        columns[index].bridges = is_false_gutter(columns, index, count)
    for index in range(1, count):
        if columns[kept].bridges:
            columns[kept].right = columns[index].right
            columns[kept].bridges = columns[index].bridges
            columns[kept].weak &= columns[index].weak
        else:
            kept += 1
            columns[kept] = columns[index]
    finder.columns.count = kept + 1
    return kept + 1 < count
