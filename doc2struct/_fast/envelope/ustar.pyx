"""Reads the tar header that most members have, for which `tarfile` takes far longer."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr, memcmp

# Where a header's fields start, and how many bytes or digits they have.
cdef enum:
    BLOCK = 512
    NAME_BYTES = 100
    SIZE = 124
    SIZE_DIGITS = 11
    CHECKSUM = 148
    CHECKSUM_DIGITS = 6
    TYPE = 156
    MAGIC = 257
    PREFIX = 345


cdef int64_t octal(const uint8_t* at, Py_ssize_t digits) noexcept:
    """A number of exactly so many digits, or -1."""
    cdef int64_t number = 0
    cdef Py_ssize_t index
    for index in range(digits):
        if not c'0' <= at[index] <= c'7':
            return -1
        number = number * 8 + (at[index] - c'0')
    return number if at[digits] == 0 or at[digits] == c' ' else -1


cdef int checksum(const uint8_t* header) noexcept:
    """The sum of its bytes, with blanks for the checksum's own."""
    cdef int total = 0, index
    for index in range(BLOCK):
        total += header[index]
    for index in range(CHECKSUM, TYPE):
        total += c' ' - header[index]
    return total


cpdef bint has_magic(const uint8_t[::1] data, Py_ssize_t start) noexcept:
    """Whether the block at `start` calls itself a header."""
    return 0 <= start <= data.shape[0] - BLOCK and memcmp(&data[start + MAGIC], b"ustar", 5) == 0


def plain_header(const uint8_t[::1] data):
    """The type, name and size in a sound header whose name is short and no folder's, else None."""
    if not has_magic(data, 0):
        return None
    cdef const uint8_t* header = &data[0]
    cdef const uint8_t* name_end = <const uint8_t*>memchr(header, 0, NAME_BYTES)
    cdef int64_t size = octal(header + SIZE, SIZE_DIGITS)
    if name_end == NULL or name_end == header or (name_end - 1)[0] == c'/' or header[PREFIX]:
        return None
    if size < 0 or octal(header + CHECKSUM, CHECKSUM_DIGITS) != checksum(header):
        return None
    name = (<const char*>header)[:name_end - header].decode("utf-8", "backslashreplace")
    return (<const char*>header)[TYPE:TYPE + 1], name, size
