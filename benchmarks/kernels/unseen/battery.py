# A battery's charge from its voltage, averaged over the last readings.
CURVE = ((3300, 0), (3600, 50), (3700, 200), (3750, 400), (3850, 600), (4000, 800), (4200, 1000))


def charge(millivolts):
    if millivolts <= CURVE[0][0]:
        return 0
    for (low, empty), (high, full) in zip(CURVE, CURVE[1:], strict=False):
        if millivolts <= high:
            return empty + (millivolts - low) * (full - empty) // (high - low)
    return 1000


readings = [4200] * 8
check = 0
for turn in range(10000):
    readings[turn % 8] = 4250 - turn // 10 + turn * 29 % 17
    check = (check * 31 + charge(sum(readings) // len(readings))) & 0xFFFFFF
print(check)
