"""Constraint propagation over dicts of strings."""


def cross(A, B):
    return [a + b for a in A for b in B]


digits = cols = "1234"
rows = "ABCD"
squares = cross(rows, cols)
unitlist = (
    [cross(rows, c) for c in cols]
    + [cross(r, cols) for r in rows]
    + [cross(rs, cs) for rs in ("AB", "CD") for cs in ("12", "34")]
)
units = dict((s, [u for u in unitlist if s in u]) for s in squares)
peers = dict((s, set(sum(units[s], [])) - set([s])) for s in squares)


def place(board, square, digit):
    board[square] = digit
    for peer in sorted(peers[square]):
        if digit in board[peer]:
            left = board[peer] = board[peer].replace(digit, "")
            if not left or (len(left) == 1 and not place(board, peer, left)):
                return False
    return board


def read(grid):
    board = dict.fromkeys(squares, digits)
    for square, digit in zip(squares, grid):
        if digit in digits and not (digit in board[square] and place(board, square, digit)):
            return False
    return board


def search(board):
    if board is False:
        return False
    if all(len(board[s]) == 1 for s in squares):
        return board
    _, square = min((len(board[s]), s) for s in squares if len(board[s]) > 1)
    return next(filter(None, (search(place(board.copy(), square, d)) for d in board[square])), False)


for grid in ["1.....2..3.....4", "................", "11.............."]:
    solved = search(read(grid))
    if solved:
        for r in rows:
            print("".join(solved[r + c].center(3) + ("|" if c == "2" else "") for c in cols))
    else:
        print("no solution")


def queens(n, placed=()):
    if len(placed) == n:
        yield placed
    for col in range(n):
        if all(col != c and abs(col - c) != len(placed) - r for r, c in enumerate(placed)):
            yield from queens(n, placed + (col,))


print(list(queens(6)))
