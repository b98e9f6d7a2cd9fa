"""Aligning the words of two names. relations.py says what each relation means."""

include "letter_aligner.pxi"

cdef enum:  # loose_keys.py must propose the pairs that they allow
    LONGEST_ABBREVIATION = 4
    SHORTEST_EDITED = 6
    SHORTEST_CUT_SURNAME = 7
    SHORTEST_TELLING = 3
    SHORTEST_TELLING_PINYIN = 6
    MOST_SHUFFLED = 5  # words


cdef struct Text:
    const uint8_t* letter
    int n


cdef inline Text text_at(const uint8_t* letters, const int64_t* start) noexcept nogil:
    cdef Text made
    made.letter, made.n = letters + start[0], start[1] - start[0]
    return made


cdef inline uint8_t last(Text whole) noexcept nogil:
    return whole.letter[whole.n - 1] if whole.n else 0


cdef inline bint equal(Text a, Text b) noexcept nogil:
    return a.n == b.n and not memcmp(a.letter, b.letter, a.n)


cdef bint differ_in_close_vowels(Text a, Text b) noexcept nogil:
    """Tell whether only e/i or o/u differ, as in Omar and Umar. One syllable does not count."""
    cdef int place, syllables = 0
    cdef uint8_t x, y
    for place in range(a.n if a.n == b.n else 0):
        x, y = a.letter[place], b.letter[place]
        if x != y and not ((x in b"ei" and y in b"ei") or (x in b"ou" and y in b"ou")):
            return False
        syllables += x in b"aeiou" and (not place or a.letter[place - 1] not in b"aeiou")
    return syllables > 1


cdef bint within_edits(Text a, Text b, int most) noexcept nogil:
    """Tell whether the edit distance is at most `most`."""
    while a.n and b.n and a.letter[0] == b.letter[0]:
        a, b = rest_of(a), rest_of(b)
    if not a.n or not b.n:
        return a.n + b.n <= most
    return most > 0 and (
        within_edits(rest_of(a), rest_of(b), most - 1)
        or within_edits(rest_of(a), b, most - 1)
        or within_edits(a, rest_of(b), most - 1)
    )


cdef inline Text rest_of(Text whole) noexcept nogil:
    whole.letter, whole.n = whole.letter + 1, whole.n - 1
    return whole


cdef class Aligner(LetterAligner):
    """Also relates names by how they sound and in more word orders, and finds doubtful conflicts.

    The lengths were chosen by hand, reading the spellings that labelled persons have.
    """

    cdef const int64_t[::1] spoken_start, skeleton_start, given_sound
    cdef const uint8_t[::1] spoken_letters, skeleton_letters, pinyin
    cdef const uint32_t[::1] second_initials

    def __init__(self, words):
        super().__init__(words)
        known = words.romanisations
        self.spoken_letters, self.spoken_start = known.spoken.data, known.spoken.start
        self.skeleton_letters, self.skeleton_start = known.skeleton.data, known.skeleton.start
        self.pinyin, self.second_initials = known.pinyin.view(np.uint8), known.second_initials
        self.given_sound = known.given

    cdef inline Text spoken(self, int32_t w) noexcept nogil:
        return text_at(&self.spoken_letters[0], &self.spoken_start[w])

    cdef inline Text skeleton(self, int32_t w) noexcept nogil:
        return text_at(&self.skeleton_letters[0], &self.skeleton_start[w])

    cdef bint all_pinyin(self, Part p) noexcept nogil:
        cdef int place
        for place in range(p.n):
            if not self.pinyin[self.at(p, place)]:
                return False
        return True

    cdef bint sounds_alike(self, int32_t a, int32_t b, int common) noexcept nogil:
        """Tell whether two words romanise one. The commoner they are, the less may differ."""
        cdef Text x = self.spoken(a), y = self.spoken(b), bones = self.skeleton(a)
        cdef bint both_common = self.flags[a] & self.flags[b] & common
        cdef int shorter = min(self.length(a), self.length(b))
        if equal(x, y):
            return True
        if equal(bones, self.skeleton(b)):
            if bones.n >= 5 or (bones.n == 4 and (shorter >= 8 or not both_common)):
                return True
            if differ_in_close_vowels(x, y):
                return True
        if not both_common:
            return shorter >= SHORTEST_EDITED and within_edits(x, y, 1 if shorter < 8 else 2)
        if shorter <= SHORTEST_EDITED or not within_edits(x, y, 1):
            return False
        # An ending in one of these vowels tells Francesca from Francesco, and Tolvina from Tolvin.
        return last(x) == last(y) or not (last(x) in b"aeo" or last(y) in b"aeo")

    cdef bint short_form(self, int32_t short, int32_t full) noexcept nogil:
        """Tell whether `short` shortens `full`, as Wolf does Wolfgang, and Uli does Ulrich."""
        if self.length(short) < SHORTEST_CLIPPING or self.length(full) < self.length(short) + 2:
            return False
        cdef Text stem = self.spoken(short), whole = self.spoken(full)
        if stem.n >= SHORTEST_CLIPPING and last(stem) in b"iu":
            stem.n -= 1
        if memcmp(self.text(short), self.text(full), 2) or not 2 <= stem.n <= whole.n:
            return False
        return not memcmp(stem.letter, whole.letter, stem.n)

    cdef bint abbreviates(self, int32_t short, int32_t full) noexcept nogil:
        """`short` has no vowel, and its letters come in order in `full`: Th., Chr., Md., Kr."""
        cdef const uint8_t* letters = self.text(short)
        cdef int place, found = 0
        if self.length(short) > LONGEST_ABBREVIATION or letters[0] != self.text(full)[0]:
            return False
        for place in range(self.length(full)):
            if found < self.length(short) and letters[found] == self.text(full)[place]:
                if letters[found] in b"aeiouy":
                    return False
                found += 1
        return found == self.length(short)

    cdef int given_word(self, int32_t a, int32_t b) noexcept nogil:
        cdef int relation = LetterAligner.given_word(self, a, b)
        if self.length(a) > self.length(b):
            a, b = b, a
        if relation != CONFLICT or self.initial(a) or (self.pinyin[a] and self.pinyin[b]):
            return relation
        if self.abbreviates(a, b):
            if self.starts(b, a):
                return INITIAL
            if self.text(a)[self.length(a) - 1] == self.text(b)[self.length(b) - 1]:
                return NICKNAME
        if self.sounds_alike(a, b, COMMON_GIVEN) or self.short_form(a, b):
            return DOUBTFUL
        return CONFLICT

    cdef int surname_word(self, int32_t a, int32_t b) noexcept nogil:
        cdef int relation = LetterAligner.surname_word(self, a, b)
        if self.length(a) > self.length(b):
            a, b = b, a
        if relation != CONFLICT or self.initial(a) or (self.pinyin[a] and self.pinyin[b]):
            return relation
        if self.length(a) >= SHORTEST_CUT_SURNAME and self.starts(b, a):
            if not self.flags[a] & self.flags[b] & COMMON_SURNAME:
                return DOUBTFUL
        return DOUBTFUL if self.sounds_alike(a, b, COMMON_SURNAME) else CONFLICT

    cdef int by_syllables(self, Part a, Part b) noexcept nogil:
        """Ruzhu Lan is R. Z. Lan, and not R. X. Lan; Ru Lan, of one syllable, is hardly either.
        R. Lan lacks half a given name, not a middle name. -1 if the names have other shapes."""
        if a.n != 2 or b.n != 3 or self.count_initials(part(b.item, 2)) != 2:
            return -1
        cdef int32_t given = self.at(a, 0), surname = self.at(a, 1)
        if surname != self.at(b, 2) or not self.pinyin[surname] or self.second_initials[surname]:
            return -1
        cdef int second = self.text(self.at(b, 1))[0] - ord("a")
        if given == self.at(b, 0):
            return HALF_DROPPED
        if not self.pinyin[given] or not self.starts(given, self.at(b, 0)):
            return -1
        if not self.second_initials[given]:
            return DOUBTFUL
        return INITIAL if 0 <= second < 26 and self.second_initials[given] >> second & 1 else CONFLICT

    cdef bint telling(self, int32_t w) noexcept nogil:
        """Tell whether a word is distinctive enough to match names by, wherever it stands."""
        if self.flags[w] & (IS_INITIAL | IS_PARTICLE):
            return False
        return self.length(w) >= (SHORTEST_TELLING_PINYIN if self.pinyin[w] else SHORTEST_TELLING)

    cdef bint word_by_word(self, Part a, Part b) noexcept nogil:
        """No word is dropped. Any but the last may be cut to its initial, and two may be joined."""
        if not a.n or not b.n:
            return a.n == b.n
        cdef int32_t x = self.at(a, 0), y = self.at(b, 0)
        cdef bint cut = (self.initial(x) or self.initial(y)) and self.text(x)[0] == self.text(y)[0]
        if (x == y or (cut and a.n > 1)) and self.word_by_word(after(a, 1), after(b, 1)):
            return True
        if self.joins(a, b) and self.word_by_word(after(a, 1), after(b, 2)):
            return True
        return self.joins(b, a) and self.word_by_word(after(a, 2), after(b, 1))

    cdef bint rotates(self, Part a, Part b) noexcept nogil:
        """With its last words moved to the front, `b` is `a`: Nalvini Perumal, P. Nalvini."""
        cdef int64_t room[MOST_WORDS]
        cdef int cut, place
        if a.n == 2 and self.at(a, 0) == self.at(b, b.n - 1) and self.at(a, 1) == self.at(b, 0):
            return self.telling(self.at(a, 1)) and not self.compound[b.item[0]]
        for cut in range(1, b.n):
            if self.telling(self.at(b, cut - 1)):
                for place in range(b.n):
                    room[place] = b.item[(cut + place) % b.n]
                if self.word_by_word(a, part(room, b.n)):
                    return True
        return False

    cdef bint pairs_off(self, Part a, Part b, int used) noexcept nogil:
        """Each word of `a` agrees with another word of `b`, but for the places in the bits of
        `used`. An initial agrees with a word, unless that is the surname of `a`."""
        if not a.n:
            return True
        cdef int32_t own = self.at(a, 0), other
        cdef int place
        for place in range(b.n):
            other = self.at(b, place)
            if used >> place & 1 or self.text(own)[0] != self.text(other)[0]:
                continue
            if own == other or (a.n > 1 and (self.initial(own) or self.initial(other))):
                if self.pairs_off(after(a, 1), b, used | 1 << place):
                    return True
        return False

    cdef bint reorders(self, Part a, Part b) noexcept nogil:
        if a.n != b.n or a.n > MOST_SHUFFLED or not self.telling(self.at(a, a.n - 1)):
            return False
        if self.at(a, a.n - 1) == self.at(b, b.n - 1):
            if a.n - 1 in (self.count_initials(a), self.count_initials(b)):
                return False  # A. S. Tolvin and S. A. Tolvin are as likely father and son
        return self.pairs_off(a, b, 0)

    cdef bint respelled(self, int32_t x, Part a, int32_t y, Part b) noexcept nogil:
        """Tell whether the names are two romanisations of one, whatever their spacing."""
        cdef int32_t ours = self.at(a, a.n - 1), theirs = self.at(b, b.n - 1)
        if self.given_sound[x] != self.given_sound[y] or self.count_initials(a):
            return False
        if self.count_initials(b) or not equal(self.spoken(ours), self.spoken(theirs)):
            return False
        a, b = part(a.item, a.n - 1), part(b.item, b.n - 1)
        if self.same_letters(a, b):
            return not (self.pinyin[ours] and self.pinyin[theirs])
        return not (self.all_pinyin(a) and self.all_pinyin(b))

    cdef int names(self, int32_t x, Part a, int32_t y, Part b) noexcept nogil:
        if a.n > b.n:
            x, a, y, b = y, b, x, a
        cdef int best = self.by_syllables(a, b)
        if best >= 0:
            return best
        best = LetterAligner.names(self, x, a, y, b)
        if best < DOUBTFUL or a.n == 1:
            return best
        if self.rotates(a, b) or self.rotates(b, a):
            return SWAPPED
        if self.respelled(x, a, y, b) or self.reorders(a, b) or self.reorders(b, a):
            return DOUBTFUL
        return best

    cdef bint covers(self, int32_t x, Part full, int32_t y, Part short, int relation) noexcept nogil:
        """A misspelling that happens to be longer must not stand in for a person's usual name."""
        cdef bint same_shape = (
            full.n == short.n and self.count_initials(full) == self.count_initials(short)
        )
        if relation == DOUBTFUL or (same_shape and relation in (TRANSLITERATION, TYPO)):
            return False
        if relation == INITIAL == self.by_syllables(full, short):
            return self.suffix[y] in (0, self.suffix[x])
        return LetterAligner.covers(self, x, full, y, short, relation)
