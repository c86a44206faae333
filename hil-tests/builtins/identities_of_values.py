# A string or a tuple may be freed at its last use, but a different one must not get its `id`.
def collisions(number):
    texts = [str(step) + "x" for step in range(number + 3)]
    rows = [tuple(range(step, step + number)) for step in range(4)]
    seen = {id(text) for text in texts} | {id(row) for row in rows}
    is_steady = id(texts[0]) in seen and id(rows[0]) in seen
    texts_again = [str(step) + "y" for step in range(9)]
    rows_again = [tuple(range(step, step + number)) for step in range(9, 18)]
    return is_steady, any(id(text) in seen for text in texts_again), any(id(row) in seen for row in rows_again)


for number in range(1, 3):
    print(collisions(number))
