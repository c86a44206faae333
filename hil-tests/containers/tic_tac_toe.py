"""A beginner's game, with globals and a minimax player."""

board = [" "] * 9
wins = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]]
calls = 0


def printBoard():
    for i in range(0, 9, 3):
        print(" " + board[i] + " | " + board[i + 1] + " | " + board[i + 2])
        if i != 6:
            print("-----------")


def checkWinner():
    for w in wins:
        if board[w[0]] == board[w[1]] == board[w[2]] != " ":
            return board[w[0]]
    if " " not in board:
        return "Tie"
    return False


def minimax(isMax, alpha=-float("inf"), beta=float("inf")):
    global calls
    calls = calls + 1
    result = checkWinner()
    if result != False:
        return {"score": {"X": -1, "O": 1, "Tie": 0}[result], "move": None}
    best = {"score": -1000 if isMax == True else 1000}
    for i in range(len(board)):
        if board[i] == " ":
            board[i] = "O" if isMax else "X"
            score = minimax(not isMax, alpha, beta)["score"]
            board[i] = " "
            if isMax and score > best["score"] or not isMax and score < best["score"]:
                best = {"score": score, "move": i}
            if isMax:
                alpha = max(alpha, score)
            else:
                beta = min(beta, score)
            if beta <= alpha:
                break
    return best


answers = ["5", "five", "5", "9", "2", "4", "6", "7", "3", "8"]
gameOver = False
while not gameOver:
    try:
        move = answers.pop(0)
        move = int(move) - 1
    except:
        print("That is not a number: " + str(move))
        continue
    if board[move] != " ":
        print("Taken!")
        continue
    board[move] = "X"
    if not checkWinner():
        board[minimax(True)["move"]] = "O"
    gameOver = checkWinner()
printBoard()
print("Result:", gameOver, "after", calls, "calls")
