"""How a worker shows where it is: in shared memory, which outlasts its crash."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

import mmap

cdef enum:
    NAME_BYTES = 1 << 15
    NO_NAME = -1

cdef struct Name:
    Py_ssize_t size
    char text[NAME_BYTES]

cdef struct Board:
    uint64_t beats  # 0 while the worker rests
    int64_t unit
    Name path, suffix

SIZE = sizeof(Board)


cdef int write(Name* name, str text) except -1:
    if text is None:
        name.size = NO_NAME
        return 0
    cdef bytes data = text.encode()
    name.size = min(len(data), <Py_ssize_t>NAME_BYTES)
    memcpy(name.text, <const char*>data, name.size)
    return 0


cdef str read(const Name* name):
    if not 0 <= name.size <= NAME_BYTES:
        return None
    return name.text[:name.size].decode("utf-8", "ignore")


@cython.final
cdef class Post:
    cdef uint8_t[::1] memory
    cdef Board* board
    cdef uint64_t beats
    cdef str path

    def __cinit__(self, int descriptor):
        self.memory = mmap.mmap(descriptor, sizeof(Board))
        self.board = <Board*>&self.memory[0]

    def show(self, str path not None, int64_t unit, str suffix=None):
        """Name an input, its unit, and the document being converted; none while it is read."""
        if path is not self.path:
            write(&self.board.path, path)
            self.path = path
        self.board.unit = unit
        write(&self.board.suffix, suffix)
        self.beat()

    cpdef beat(self):
        self.beats += 1
        self.board.beats = self.beats

    def rest(self):
        """Show that no input is to blame for what happens next."""
        self.board.beats = 0

    def pulse(self):
        """A number that changes whenever the worker gets on, and is 0 while it rests."""
        return self.board.beats

    def place(self):
        """What was last shown, unless the worker rests."""
        if not self.board.beats:
            return None
        return read(&self.board.path), (self.board.unit, read(&self.board.suffix))
