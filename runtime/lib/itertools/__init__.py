"""Building blocks for iterators."""

from itertools._combining import combinations, combinations_with_replacement, permutations, product
from itertools._endless import count, cycle, repeat
from itertools._joining import accumulate, chain, pairwise, starmap, zip_longest
from itertools._selecting import compress, dropwhile, filterfalse, islice, takewhile
from itertools._splitting import groupby, tee

__lang__ = ("written_in_c", "named_in_messages")
