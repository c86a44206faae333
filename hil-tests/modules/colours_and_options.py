import colorsys
import getopt
from binascii import crc32
from itertools import product

levels = [0.0, 0.1, 0.25, 0.5, 0.7, 0.9, 1.0]
for there, back in [
    (colorsys.rgb_to_hsv, colorsys.hsv_to_rgb),
    (colorsys.rgb_to_hls, colorsys.hls_to_rgb),
    (colorsys.rgb_to_yiq, colorsys.yiq_to_rgb),
]:
    results = [(there(*colour), back(*colour)) for colour in product(levels, levels, levels)]
    print(results[100], crc32(repr(results).encode()))
print(colorsys.rgb_to_hsv(255, 128, 0), colorsys.hsv_to_rgb(-0.3, 1, 255), colorsys.hsv_to_rgb(2.5, 0, 7))

lines = [
    "-ab -c1 -c 2 x -a",
    "--size=3 --si 4 --quiet -- -a",
    "- --q",
    "-z",
    "-ac",
    "--s",
    "--size",
    "--quiet=",
    "--no",
]
for line, parse in product(lines, (getopt.getopt, getopt.gnu_getopt)):
    try:
        print(parse(line.split(), "abc:", ["size=", "speed=", "quiet"]))
    except getopt.GetoptError as error:
        print(error, error.opt, error.args)
print(getopt.getopt(["--help"], "", "help"), getopt.gnu_getopt(["x", "-a"], "+a"), getopt.getopt([], "a"))
