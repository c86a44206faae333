import glob
import os
from array import array

os.makedirs("logs/old/.cache")
for name in "a.txt", "b.csv", ".hidden.txt", "[x].txt", "logs/1.txt", "logs/old/2.txt", "logs/old/.cache/3.txt":
    open(name, "w").close()

for pattern in "*.txt", ".*.txt", "[ab].???", "*/", "*/*", "./l*/old", "a.txt", "a.txt/", "none/*", "", "logs/**":
    print(pattern, sorted(glob.glob(pattern)))
for pattern in "**/*.txt", "logs/**", "**/":
    print(sorted(glob.iglob(pattern, recursive=True)))
    print(sorted(glob.iglob(pattern, recursive=True, include_hidden=True)))
print(sorted(glob.glob("**", root_dir="logs", recursive=True)), glob.glob(glob.escape("[x].txt")))

with open("numbers", "wb") as file:
    array("h", [1, -2, 3]).tofile(file)
numbers = array("h")
with open("numbers", "rb") as file:
    numbers.fromfile(file, 1)
    try:
        numbers.fromfile(file, 5)
    except EOFError as error:
        print(error, numbers)
