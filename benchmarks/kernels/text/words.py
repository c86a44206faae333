# Split a text into words and count them in a dict, 30 times.
SYLLABLES = ["ka", "lo", "mi", "ren", "tu", "vos", "e", "dra"]


def make_text(count):
    seed = 1
    words = []
    for _ in range(count):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        words.append(SYLLABLES[seed >> 17] + SYLLABLES[seed >> 12 & 7] + SYLLABLES[seed >> 8 & 3])
    return " ".join(words)


def count_words(text):
    counts = {}
    for word in text.split(" "):
        counts[word] = counts.get(word, 0) + 1
    return counts


def main():
    text = make_text(1000)
    check = 0
    for _ in range(30):
        for word, count in count_words(text).items():
            check = (check * 31 + len(word) * count + ord(word[0])) & 0xFFFFFF
    print(check)


main()
