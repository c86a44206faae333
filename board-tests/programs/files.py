import os


def tree(folder=""):
    for name in sorted(os.listdir(folder or "/")):
        path = folder + "/" + name
        if os.path.isdir(path):
            tree(path)
        else:
            with open(path, "rb") as file:
                print(path, os.stat(path).st_size, sum(file.read()), os.stat(path)[8])


def micropythons_files_are_read_and_changed():
    tree()
    with open("/lib/data.bin", "ab") as file:
        file.write(b"more")
    with open("é.txt", "w") as file:
        file.write("new")
    # This one is neither flushed nor closed.
    global kept
    kept = open("kept", "w")
    kept.write("to the end")


def other_data_is_never_formatted():
    for _ in range(2):
        try:
            open("log", "w")
        except OSError as error:
            print(error)


def fill(name, mode):
    file, flushed = open(name, mode), 0
    try:
        while True:
            file.write(b"0123456789" * 500)
            file.flush()
            flushed += 5000
    except OSError as error:
        print(error.errno, error.strerror, os.stat(name).st_size == flushed > 0)
    return file


def full_disk():
    with open("spare", "wb") as spare:
        spare.write(bytes(13_000))
    for name, mode in ("rewritten", "wb"), ("log", "ab"):
        file = fill(name, mode)
        os.remove("spare" if name == "rewritten" else "rewritten")
        try:
            file.write(b"again")
            file.close()
            print("goes on")
        except OSError as error:
            print("stays failed", error.errno, file.closed)
