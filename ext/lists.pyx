"""Group long author lists into consortia, and find which member each mention is.

resolve/profiles/consortia.py describes the method. A `short` is a first initial and a surname.
"""

from libc.math cimport expf, fabsf, logf
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport qsort
from related cimport COVERS, Related, find, related_of, relation_code

import numpy as np

# All the numbers below were chosen by hand.
cdef enum:
    COMPARED = 3  # earlier lists, with each list
    LONGEST_ABSENCE = 3  # years, after which a name may be somebody else's
    REACH = 100  # a mention is compared with at most twice as many members, whatever their number

# In log-odds.
cdef float SAME_AFFILIATION = 7, SAME_WORDS = 5, OTHER_AFFILIATION = -6, SAME_EMAIL = 8
cdef float SAME_NAME = 3, SAME_NEIGHBOUR = 3  # on one side
cdef float ABSENCE = 0.5  # times the logarithm of the number of lists that a member has missed
cdef float SENIORITY = 0.5  # times the logarithm of the number that it has been on
cdef float LEAST_SURPRISE = 3  # so that one spelling is one member, unless the affiliation differs
cdef float MARGIN = 2  # a match that is just good enough has these odds over a newcomer
cdef float SETTLED = 50, NEVER = -1e6
# These two only break ties, and count for next to nothing in a match's chance.
cdef float SAME_PREVIOUS = 0.05, OTHER_RANK = 1e-4

cdef float TURNOVER = 0.1  # the share of a list that is new
cdef float USUAL_RESPELLING = 0.003  # the share of members whose spelling changes in any case


def consortia(
    const int64_t[::1] start, const int32_t[::1] records, const int32_t[::1] name,
    const int32_t[::1] short, const float[::1] weight, float least_share,
):
    """Find for each of `records` the index of the one that stands for its consortium.

    Two lists are of one consortium if they share over `least_share` of the weight of each. A list
    is compared with the few earlier ones on which most of its names were last seen.
    """
    roots = np.arange(records.shape[0], dtype=np.int32)
    cdef int32_t[::1] parent = roots, voters = np.empty(records.shape[0], np.int32)
    cdef int32_t[::1] last_list = np.full(weight.shape[0], -1, np.int32)
    cdef int32_t[::1] held = np.zeros(weight.shape[0], np.int32)
    cdef double[::1] votes = np.zeros(records.shape[0]), total = np.zeros(records.shape[0])
    cdef int32_t own, other, key, voted, best
    cdef int64_t mention
    cdef double shared
    cdef int i, attempt
    with nogil:
        for own in range(records.shape[0]):
            voted = 0
            for mention in range(start[records[own]], start[records[own] + 1]):
                key = short[name[mention]]
                other, last_list[key] = last_list[key], own
                total[own] += weight[key]
                held[key] += 1
                if 0 <= other < own:
                    if not votes[other]:
                        voters[voted] = other
                        voted += 1
                    votes[other] += weight[key]
            for attempt in range(min(voted, COMPARED)):
                best = voters[0]
                for i in range(voted):
                    best = voters[i] if votes[voters[i]] > votes[best] else best
                votes[best], shared = 0, 0
                if find(&parent[0], best) == find(&parent[0], own):
                    continue
                for mention in range(start[records[best]], start[records[best] + 1]):
                    key = short[name[mention]]
                    held[key] -= 1
                    shared += weight[key] * (held[key] >= 0)
                for mention in range(start[records[best]], start[records[best] + 1]):
                    held[short[name[mention]]] += 1
                if shared > least_share * max(total[own], total[best]):
                    parent[find(&parent[0], own)] = find(&parent[0], best)
            for i in range(voted):
                votes[voters[i]] = 0
            for mention in range(start[records[own]], start[records[own] + 1]):
                held[short[name[mention]]] = 0
        for own in range(records.shape[0]):
            parent[own] = find(&parent[0], own)
    return roots


cdef struct Member:
    int32_t fullest, name  # of the names that it has had, and the latest
    int32_t affiliation, email, person, previous  # the latest that is known, or -1
    int32_t before, after, rank  # on its latest list: its neighbours, and its place among namesakes
    int32_t list, year, lists  # its latest list, that list's year, and how many it has been on
    int32_t older  # the next member with its short, or -1


cdef struct Pair:
    float score
    int32_t row, column


cdef int best_first(const void* one, const void* other) noexcept nogil:
    cdef const Pair* a = <const Pair*> one
    cdef const Pair* b = <const Pair*> other
    if a.score != b.score:
        return -1 if a.score > b.score else 1
    return a.row - b.row if a.row != b.row else a.column - b.column


cdef inline int32_t known(int32_t value, int32_t otherwise) noexcept nogil:
    return value if value >= 0 else otherwise


cdef class Roll:
    """The members of the consortia, as their lists are read in order.

    The mentions of one list that have one short are the rows of a small table, and the members with
    that short are its columns.
    """

    cdef Related related
    cdef object arrays
    cdef const int32_t[::1] name, short, affiliation, email, person, previous, word
    cdef const int64_t[::1] word_start
    cdef const float[::1] share, word_weight
    cdef readonly object member, chance  # by mention, as `read` has found them
    cdef int32_t[::1] member_of, newest, consortium_of, first_row
    cdef float[::1] chance_of
    cdef Member* members
    cdef Pair* pairs
    cdef int32_t count
    # Of the list being read.
    cdef int64_t first
    cdef int32_t list, year
    cdef float newcomers, respelling  # logarithms
    cdef int32_t[::1] next_row, before, after  # by place on the list
    # Of the table being matched.
    cdef int32_t rows, columns
    cdef int32_t[::1] row, column, column_of, row_of
    cdef int32_t[::1] rows_named, columns_named  # by name

    def __init__(self, related, names, mentions, words, Py_ssize_t listed, Py_ssize_t longest):
        """`names` has each name's short and the logarithm of its share of all persons; `mentions`
        the columns of consortia.Clues; `words` each affiliation's, ascending, with weights of
        unit length. At most `listed` mentions will be read, on lists of at most `longest`."""
        self.related = related_of(related)
        self.short, self.share = names
        self.name, self.affiliation, self.email, self.person, self.previous = mentions
        self.word_start, self.word, self.word_weight = words
        self.member_of = self.member = np.full(self.name.shape[0], -1, np.int32)
        self.chance_of = self.chance = np.full(self.name.shape[0], np.nan, np.float32)
        self.newest, self.consortium_of, self.first_row = np.full((3, len(self.short)), -1, np.int32)
        self.next_row, self.before, self.after, self.row, self.column_of = np.empty(
            (5, longest), np.int32
        )
        self.rows_named, self.columns_named = np.zeros((2, len(self.short)), np.int32)
        self.column, self.row_of = np.empty((2, listed), np.int32)
        cdef uint8_t[::1] members = np.empty(listed * sizeof(Member), np.uint8)
        cdef uint8_t[::1] pairs = np.empty(longest * (2 * REACH + 1) * sizeof(Pair), np.uint8)
        self.members, self.pairs = <Member*> &members[0], <Pair*> &pairs[0]
        self.arrays = related, members, pairs

    def read(self, int64_t first, int64_t end, int32_t consortium, int32_t year):
        """Match the mentions of one list. A consortium's lists must come together, oldest first.

        No chance is written for a new member, or for one known to be the mention's person.
        """
        cdef int32_t place, key, length = end - first
        with nogil:
            self.first, self.year = first, year
            self.list += 1
            self.newcomers = logf(TURNOVER * length)
            for place in range(length - 1, -1, -1):
                key = self.short_at(place)
                if self.consortium_of[key] != consortium:
                    self.consortium_of[key], self.newest[key] = consortium, -1
                self.next_row[place], self.first_row[key] = self.first_row[key], place
            self.find_neighbours(length)
            self.respelling = logf(self.respelled_share(length) + USUAL_RESPELLING)
            for place in range(length):
                key = self.short_at(place)
                if self.first_row[key] >= 0:
                    self.lay_out(key)
                    self.count_names(1)
                    self.match()
                    self.weigh_matches()
                    self.count_names(-1)
                    self.record(key)

    cdef inline int32_t short_at(self, int32_t place) noexcept nogil:
        return self.short[self.name[self.first + place]]

    cdef void find_neighbours(self, int32_t length) noexcept nogil:
        """Find the nearest different short on each side, so adjacent namesakes share them."""
        cdef int32_t place, other
        self.before[0] = self.after[length - 1] = -1
        for place in range(1, length):
            other = self.short_at(place - 1)
            self.before[place] = other if other != self.short_at(place) else self.before[place - 1]
        for place in range(length - 2, -1, -1):
            other = self.short_at(place + 1)
            self.after[place] = other if other != self.short_at(place) else self.after[place + 1]

    cdef float respelled_share(self, int32_t length) noexcept nogil:
        """Find the share of members without a namesake that this list spells in a new way."""
        cdef int32_t place, member, alone = 0, respelled = 0
        for place in range(length):
            member = self.newest[self.short_at(place)]
            if member >= 0 and self.members[member].older < 0:
                alone += 1
                respelled += self.members[member].name != self.name[self.first + place]
        return respelled / (alone + <float> 1)

    cdef void lay_out(self, int32_t key) noexcept nogil:
        """List a short's rows in order, and its columns oldest first, less long absent members."""
        cdef int32_t place = self.first_row[key], i
        cdef int32_t* link = &self.newest[key]
        cdef Member* member
        self.first_row[key] = -1
        self.rows = self.columns = 0
        while place >= 0:
            self.row[self.rows], self.column_of[self.rows] = place, -1
            self.rows += 1
            place = self.next_row[place]
        while link[0] >= 0:
            member = &self.members[link[0]]
            if member.year and self.year - member.year > LONGEST_ABSENCE:
                link[0] = member.older
                continue
            self.column[self.columns], self.row_of[self.columns] = link[0], -1
            self.columns += 1
            link = &member.older
        for i in range(self.columns // 2):
            place = self.columns - 1 - i
            self.column[i], self.column[place] = self.column[place], self.column[i]

    cdef void count_names(self, int32_t step) noexcept nogil:
        cdef int32_t i
        for i in range(self.rows):
            self.rows_named[self.name[self.first + self.row[i]]] += step
        for i in range(self.columns):
            self.columns_named[self.members[self.column[i]].name] += step

    cdef float affiliation_odds(self, int32_t a, int32_t b) noexcept nogil:
        """Weigh two affiliations in log-odds. A missing one gives 0."""
        if a < 0 or b < 0:
            return 0
        if a == b:
            return SAME_AFFILIATION
        cdef int64_t i = self.word_start[a], j = self.word_start[b]
        cdef float cosine = 0
        while i < self.word_start[a + 1] and j < self.word_start[b + 1]:
            if self.word[i] == self.word[j]:
                cosine += self.word_weight[i] * self.word_weight[j]
            i, j = i + (self.word[i] <= self.word[j]), j + (self.word[i] >= self.word[j])
        return OTHER_AFFILIATION + (SAME_WORDS - OTHER_AFFILIATION) * cosine

    cdef float odds(self, int32_t row, int32_t column) noexcept nogil:
        """Return the log-odds that a mention is this member and not a newcomer, or NEVER."""
        cdef int64_t mention = self.first + self.row[row]
        cdef Member* member = &self.members[self.column[column]]
        cdef int32_t name = self.name[mention], vaguer = name
        cdef float odds
        if self.person[mention] >= 0 and member.person >= 0:
            return SETTLED if self.person[mention] == member.person else NEVER
        if name != member.name and self.rows_named[member.name] >= self.columns_named[member.name]:
            return NEVER  # the list has the member's usual spelling too
        if name in (member.name, member.fullest):
            odds = max(LEAST_SURPRISE, -self.newcomers - self.share[name])
        else:
            if relation_code(&self.related, name, member.fullest) & COVERS:
                vaguer = member.fullest
            elif not relation_code(&self.related, member.fullest, name) & COVERS:
                return NEVER
            odds = self.respelling + max(LEAST_SURPRISE, -self.newcomers - self.share[vaguer])
        if self.rows > 1 or self.columns > 1:  # the name is not rare here, whatever it is elsewhere
            odds = min(odds, LEAST_SURPRISE + odds / 16)
        odds += self.affiliation_odds(self.affiliation[mention], member.affiliation)
        odds += SAME_EMAIL * (0 <= self.email[mention] == member.email)
        # One who changes affiliation is likelier than one who leaves just as a namesake joins.
        if name == member.name and self.rows_named[name] == 1 and self.year - member.year <= 1:
            return max(odds, 0)
        return odds if odds >= 0 else NEVER

    cdef float score(self, int32_t row, int32_t column) noexcept nogil:
        """Add to `odds` the clues that only tell namesakes apart, such as their neighbours."""
        cdef float score = self.odds(row, column)
        cdef int32_t place = self.row[row]
        cdef Member* member = &self.members[self.column[column]]
        if score == NEVER:
            return NEVER
        if self.name[self.first + place] in (member.name, member.fullest):
            score += SAME_NAME
        score += SAME_NEIGHBOUR * (self.before[place] == member.before)
        score += SAME_NEIGHBOUR * (self.after[place] == member.after)
        score += SAME_PREVIOUS * (0 <= self.previous[self.first + place] == member.previous)
        score += SENIORITY * logf(member.lists) - ABSENCE * logf(self.list - member.list)
        return score - OTHER_RANK * fabsf(row - member.rank)

    cdef inline int32_t nearest(self, int32_t index, int32_t among, int32_t others) noexcept nogil:
        """Find where the window of `others` starts that row or column `index` is compared with."""
        return max(0, min(<int32_t> (<int64_t> index * others // among) - REACH, others - 2 * REACH - 1))

    cdef void match(self) noexcept nogil:
        """Pair rows with columns, the best pairs first."""
        cdef int32_t row, column, low
        cdef Py_ssize_t found = 0, i
        cdef Pair pair
        if self.rows == self.columns == 1:
            if self.odds(0, 0) != NEVER:
                self.column_of[0] = self.row_of[0] = 0
            return
        for row in range(self.rows):
            low = self.nearest(row, self.rows, self.columns)
            for column in range(low, min(self.columns, low + 2 * REACH + 1)):
                pair.score, pair.row, pair.column = self.score(row, column), row, column
                self.pairs[found] = pair
                found += pair.score != NEVER
        qsort(self.pairs, found, sizeof(Pair), best_first)
        for i in range(found):
            pair = self.pairs[i]
            if self.column_of[pair.row] < 0 and self.row_of[pair.column] < 0:
                self.column_of[pair.row], self.row_of[pair.column] = pair.column, pair.row

    cdef float chance_of_match(self, int32_t row, int32_t column) noexcept nogil:
        """Weigh a match against a newcomer, and against each swap with another row or column."""
        cdef float against = expf(-MARGIN - self.odds(row, column)), score, gain
        if self.rows == self.columns == 1:
            return 1 / (1 + against)
        cdef int32_t other, holder, low = self.nearest(row, self.rows, self.columns)
        score = self.score(row, column)
        for other in range(low, min(self.columns, low + 2 * REACH + 1)):
            gain, holder = self.score(row, other) - score, self.row_of[other]
            if other != column and gain > NEVER / 2:
                if holder >= 0:
                    gain += self.score(holder, column) - self.score(holder, other)
                against += expf(min(gain, SETTLED))
        low = self.nearest(column, self.columns, self.rows)
        for other in range(low, min(self.rows, low + 2 * REACH + 1)):
            if self.column_of[other] < 0:
                against += expf(min(self.score(other, column) - score, SETTLED))
        return 1 / (1 + against)

    cdef void weigh_matches(self) noexcept nogil:
        cdef int32_t row
        cdef int64_t mention
        for row in range(self.rows):
            mention = self.first + self.row[row]
            if self.column_of[row] >= 0:
                self.member_of[mention] = self.column[self.column_of[row]]
                if not 0 <= self.person[mention] == self.members[self.member_of[mention]].person:
                    self.chance_of[mention] = self.chance_of_match(row, self.column_of[row])

    cdef void record(self, int32_t key) noexcept nogil:
        """Update each row's member. A row that matched no column starts a new member."""
        cdef int32_t row, place, name
        cdef int64_t mention
        cdef Member* member
        for row in range(self.rows):
            place = self.row[row]
            mention = self.first + place
            name = self.name[mention]
            if self.column_of[row] < 0:
                member = &self.members[self.count]
                member.fullest, member.older, member.lists = name, self.newest[key], 0
                member.affiliation = member.email = member.person = member.previous = -1
                self.member_of[mention] = self.newest[key] = self.count
                self.count += 1
            member = &self.members[self.member_of[mention]]
            if relation_code(&self.related, name, member.fullest) & COVERS:
                member.fullest = name
            member.name, member.list, member.year = name, self.list, self.year
            member.lists += 1
            member.before, member.after, member.rank = self.before[place], self.after[place], row
            member.affiliation = known(self.affiliation[mention], member.affiliation)
            member.email = known(self.email[mention], member.email)
            member.person = known(self.person[mention], member.person)
            member.previous = known(self.previous[mention], member.previous)


def choose_firsts(
    const int32_t[::1] profile, const int32_t[::1] value, int32_t most, uint8_t[::1] chosen
):
    """Choose each profile's first item with each value, until it has shown `most` values.

    -1 is no value.
    """
    cdef int32_t[::1] shown = np.zeros(np.max(profile, initial=0) + 1, np.int32)
    cdef int32_t[::1] latest = np.full(shown.shape[0], -1, np.int32)
    cdef int32_t[::1] earlier = np.empty(profile.shape[0], np.int32)  # links a profile's firsts
    cdef int32_t own, item, first
    with nogil:
        for item in range(profile.shape[0]):
            own = profile[item]
            if value[item] < 0 or shown[own] >= most:
                continue
            first = latest[own]
            while first >= 0 and value[first] != value[item]:
                first = earlier[first]
            if first < 0:
                earlier[item], latest[own], chosen[item] = latest[own], item, True
                shown[own] += 1


def repeats(
    related, const int64_t[::1] start, const int32_t[::1] name, const int32_t[::1] short
):
    """Flag each mention whose record lists the same name earlier, or a fuller form of it.

    `name` and `short` are by mention.
    """
    cdef Related table = related_of(related)
    answers = np.zeros(name.shape[0], np.bool_)
    cdef uint8_t[::1] answer = answers.view(np.uint8)
    cdef int32_t[::1] latest = np.full(np.max(short, initial=0) + 1, -1, np.int32)
    cdef int32_t[::1] earlier = np.empty(np.diff(start).max(initial=0), np.int32)
    cdef int32_t record, mention, other, compared
    with nogil:
        for record in range(start.shape[0] - 1):
            for mention in range(start[record], start[record + 1]):
                other = earlier[mention - start[record]] = latest[short[mention]]
                latest[short[mention]], compared = mention, 0
                while other >= start[record] and compared < REACH:
                    if name[other] == name[mention]:
                        answer[mention] = True
                    elif relation_code(&table, name[other], name[mention]) & COVERS:
                        answer[mention] = True
                    elif relation_code(&table, name[mention], name[other]) & COVERS:
                        answer[other] = True
                    other, compared = earlier[other - start[record]], compared + 1
    return answers


def companies(
    const int64_t[::1] start, const int32_t[::1] records, const int32_t[::1] profile,
    const int32_t[::1] block, const uint64_t[::1] code,
):
    """By mention of `records`: the sum of the codes of its block's profiles on its record, if there
    are several, and else 0. `block`, with -1 for none, and `code` are by profile."""
    sums = np.zeros(profile.shape[0], np.uint64)
    cdef uint64_t[::1] company = sums, total = np.zeros(np.max(block, initial=-1) + 2, np.uint64)
    cdef int32_t own, mention
    cdef Py_ssize_t i
    with nogil:
        for i in range(records.shape[0]):
            for mention in range(start[records[i]], start[records[i] + 1]):
                total[block[profile[mention]] + 1] += code[profile[mention]]
            for mention in range(start[records[i]], start[records[i] + 1]):
                own = profile[mention]
                if block[own] >= 0 and total[block[own] + 1] != code[own]:
                    company[mention] = total[block[own] + 1]
            for mention in range(start[records[i]], start[records[i] + 1]):
                total[block[profile[mention]] + 1] = 0
    return sums
