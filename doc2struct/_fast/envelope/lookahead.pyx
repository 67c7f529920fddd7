"""The buffer of a `sources.streams.Stream`, which each document consults dozens of times."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytearray cimport (
    PyByteArray_AS_STRING, PyByteArray_FromStringAndSize, PyByteArray_Resize,
)
from libc.string cimport memcpy

from doc2struct.errors import InputError

cdef object nothing = memoryview(b"")


cdef Py_ssize_t put(bytearray whole, Py_ssize_t start, piece) except -1:
    """Copy a piece to `start`, and give its end."""
    cdef Py_buffer view
    PyObject_GetBuffer(piece, &view, PyBUF_SIMPLE)
    try:
        if view.len > len(whole) - start:  # a caller's file may give more than it was asked for
            PyByteArray_Resize(whole, start + view.len)
        memcpy(PyByteArray_AS_STRING(whole) + start, view.buf, view.len)
        return start + view.len
    finally:
        PyBuffer_Release(&view)


cdef class LookAhead:
    cdef object pull
    cdef public object held  # a memoryview: fetched, and not yet read
    cdef public object size  # in all, where known
    cdef public long long position
    cdef public object damage

    def __init__(self, pull, size=None, held=None):
        self.pull, self.size = pull, size
        self.held = nothing if held is None else memoryview(held)

    @property
    def exhausted(self):
        """Whether all that is left is held."""
        return self.pull is None

    cpdef check(self):
        if self.damage is not None:
            raise self.damage

    cpdef peek(self, Py_ssize_t size):
        """All that is held: at least `size` bytes, unless the stream ends sooner."""
        while len(self.held) < size and self.pull is not None:
            piece = self.fetch(size - len(self.held))
            if piece:
                self.held = memoryview(self.joined(piece, size) if self.held else piece)
        return self.held

    cdef bytearray joined(self, piece, Py_ssize_t size):
        """What is held, a piece, and more up to `size`. Each is copied while it is in the cache."""
        cdef bytearray whole = PyByteArray_FromStringAndSize(NULL, size)
        cdef Py_ssize_t end = put(whole, 0, self.held)
        while piece:
            end = put(whole, end, piece)
            piece = self.fetch(size - end) if end < size else None
        PyByteArray_Resize(whole, end)
        return whole

    cpdef read(self, Py_ssize_t size):
        held = self.peek(size)
        piece, self.held = held[:size], held[size:]
        self.position += len(piece)
        return piece

    def read_some(self, Py_ssize_t size):
        """What is held, or else more. It can be the `pull` of another stream."""
        piece = self.read(min(size, len(self.held) or size))
        if not piece:
            self.check()
        return piece

    cpdef fetch(self, Py_ssize_t size):
        """The next piece beyond what is held. The caller must keep it, or it is lost."""
        piece = b""
        try:
            if self.pull is not None:
                piece = self.pull(size)
        except InputError as damage:
            self.damage = damage
        if not piece:
            self.pull = None
        return piece
