"""Names a title by its words. Most titles are turned away at the first, and none needs the GIL."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from doc2struct._fast.core.array cimport PADDING, Array, zeroed
from doc2struct._fast.core.chars cimport char_at, char_size, is_letter
from doc2struct._fast.core.instructions cimport NONE
from doc2struct._fast.core.names cimport padded_name_key
from doc2struct._fast.core.scan cimport (
    Lanes, lanes_are, lanes_before, lanes_between, lanes_load, lanes_mask, lanes_of, lanes_or, mix,
)

from doc2struct.rules import wordings


cdef extern from "Python.h" nogil:
    uint32_t Py_UNICODE_TOLOWER(uint32_t code)

cdef enum:
    FIRST_SLOTS = 1024
    NO_WORD = 0
    FILTER_SHIFT = 56  # leaves a byte of a hash
    CURLY_APOSTROPHE = 0x2019
    # Where the hashes of a word, of a word of each special kind and of a title's words start.
    WORD = 1 << 24
    IGNORED = 2 << 24
    NAME_ENDING = 3 << 24
    TITLE = 4 << 24


@cython.final
cdef class Glossary:
    def __cinit__(self, glossary):
        self.phrases = Array(sizeof(Phrase))
        zeroed(self.phrases, FIRST_SLOTS)
        self._add_words(glossary.ignore, IGNORED)
        self._add_words(glossary.name_endings, NAME_ENDING)
        self.skips_names = bool(glossary.name_endings)
        for term, listed in enumerate(glossary.terms.values()):
            for wording in listed:
                for title in wordings.titles_of(wording):
                    self._add(padded(title), term, wording.endswith(wordings.ANY_ENDING))

    def place_of_term(self, str title):
        """Which of the glossary's terms the title has, or None."""
        cdef bytes text = padded(title)
        cdef int32_t term = self.find(text, len(text) - PADDING)
        return None if term == NONE else term

    cdef int _add_words(self, words, uint64_t kind) except -1:
        cdef bytes text = padded(" ".join(words))
        cdef const uint8_t* at = text
        cdef const uint8_t* end = at + len(text) - PADDING
        cdef uint64_t word
        while (word := read_word(&at, end)) != NO_WORD:
            self._claim(joined(kind, word))
            self.may_be_special[word >> FILTER_SHIFT] = True
        return 0

    cdef int _add(self, bytes title, int32_t term, bint is_opening) except -1:
        cdef const uint8_t* at = title
        cdef const uint8_t* end = at + len(title) - PADDING
        cdef uint64_t key = TITLE, word
        cdef Phrase* phrase = NULL
        while (word := self._next_word(&at, end)) != NO_WORD:
            key = joined(key, word)
            phrase = self._claim(key)
        if phrase and is_opening:
            phrase.opening_term = term
        elif phrase:
            phrase.term = term
        return 0

    cdef Phrase* _claim(self, uint64_t key) except NULL:
        cdef Array old = self.phrases
        cdef Phrase phrase
        if 2 * self.used >= old.count:
            self.phrases = Array(sizeof(Phrase))
            zeroed(self.phrases, 2 * old.count)
            for phrase in (<Phrase*>old.data)[:old.count]:
                if phrase.key:
                    self._slot(phrase.key)[0] = phrase
        cdef Phrase* slot = self._slot(key)
        if slot.key == 0:
            slot[0] = Phrase(key, NONE, NONE)
            self.used += 1
        return slot

    cdef Phrase* _slot(self, uint64_t key) noexcept nogil:
        cdef Phrase* phrases = <Phrase*>self.phrases.data
        cdef size_t last = self.phrases.count - 1, slot = key >> 1 & last
        while phrases[slot].key and phrases[slot].key != key:
            slot = (slot + 1) & last
        return phrases + slot

    cdef bint _is_special(self, uint64_t word, uint64_t kind) noexcept nogil:
        return self.may_be_special[word >> FILTER_SHIFT] and self._slot(joined(kind, word)).key

    cdef uint64_t _next_word(self, const uint8_t** at, const uint8_t* end) noexcept nogil:
        cdef uint64_t word = read_word(at, end)
        while word != NO_WORD and self._is_special(word, IGNORED):
            word = read_word(at, end)
        return word

    cdef int32_t _term(
        self, const uint8_t* at, const uint8_t* end, bint ends_in_name
    ) noexcept nogil:
        """The term of the whole title, else that of its longest opening, else NONE."""
        cdef uint64_t key = TITLE, word = self._next_word(&at, end)
        cdef int32_t whole = NONE, opening = NONE
        cdef const Phrase* phrase
        while word != NO_WORD:
            key = joined(key, word)
            phrase = self._slot(key)
            if phrase.key == 0:
                return opening
            if phrase.opening_term != NONE:
                opening = phrase.opening_term
            elif ends_in_name and phrase.term != NONE:
                opening = phrase.term
            whole, word = phrase.term, self._next_word(&at, end)
        return opening if whole == NONE else whole

    cdef int32_t find(self, const uint8_t* text, Py_ssize_t size) noexcept nogil:
        """The title's term, with or without a name before or after it; or NONE."""
        cdef const uint8_t* at = text
        cdef const uint8_t* end = text + size
        cdef const uint8_t* after_name = NULL
        cdef int32_t term = self._term(text, end, False)
        cdef bint ends_in_name = False
        cdef uint64_t word
        if term != NONE or not self.skips_names:
            return term
        while (word := read_word(&at, end)) != NO_WORD:
            ends_in_name = self._is_special(word, NAME_ENDING) and not (
                at < end and char_at(at) in (c"'", CURLY_APOSTROPHE)  # "the Company's results"
            )
            if ends_in_name:
                after_name = at
        if after_name == NULL:
            return NONE
        return self._term(text if ends_in_name else after_name, end, ends_in_name)


cdef inline uint64_t joined(uint64_t key, uint64_t word) noexcept nogil:
    return mix(mix(0, key), word) | 1


cdef bytes padded(str text):
    return text.encode() + bytes(PADDING)


cdef uint64_t read_word(const uint8_t** at, const uint8_t* end) noexcept nogil:
    """The hash of the next word in lower case, less a final "s". It leaves `at` after the word.

    A lone letter or a Roman numeral is no word: it numbers a title, as digits do.
    """
    cdef const uint8_t* start
    cdef const uint8_t* stop = at[0]
    cdef bint is_ascii
    while stop < end:
        start = stop
        stop += min(count_letters(stop), end - stop)
        is_ascii = True
        while stop < end and is_letter(char_at(stop)):
            is_ascii &= stop[0] < 0x80
            stop += char_size(stop[0])
        if stop == start:
            stop += char_size(stop[0])
        elif stop > start + char_size(start[0]) and not is_roman(start, stop):
            at[0] = stop
            while stop > start and (stop - 1)[0] | 0x20 == c's':
                stop -= 1
            return hash_word(start, stop, is_ascii)
    at[0] = end
    return NO_WORD


cdef inline int count_letters(const uint8_t* at) noexcept nogil:
    cdef Lanes letters = lanes_between(lanes_or(lanes_load(at), lanes_of(0x20)), c'a', c'z')
    return lanes_before(lanes_mask(lanes_are(letters, 0)))


cdef inline bint is_roman(const uint8_t* at, const uint8_t* end) noexcept nogil:
    while at < end and at[0] in b"ivxIVX":
        at += 1
    return at == end


cdef inline uint64_t hash_word(const uint8_t* at, const uint8_t* end, bint is_ascii) noexcept nogil:
    cdef uint64_t word = WORD
    if is_ascii:
        return mix(word, padded_name_key(at, end - at)) | 1
    while at < end:
        word = mix(word, Py_UNICODE_TOLOWER(char_at(at)))
        at += char_size(at[0])
    return word | 1
