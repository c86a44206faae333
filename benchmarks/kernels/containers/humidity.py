# A DHT22's forty pulses, turned into bits, bytes and a reading.
def pulses_for(humidity, temperature, noise):
    data = [
        humidity >> 8,
        humidity & 0xFF,
        abs(temperature) >> 8 | (0x80 if temperature < 0 else 0),
        abs(temperature) & 0xFF,
    ]
    data.append(sum(data) & 0xFF ^ (noise == 0))
    return [(70 if byte & 0x80 >> bit else 26) + noise for byte in data for bit in range(8)]


def decode(pulses):
    threshold = (min(pulses) + max(pulses)) // 2
    data = bytearray(5)
    for index, width in enumerate(pulses):
        data[index // 8] = data[index // 8] << 1 | (width > threshold)
    if sum(data[:4]) & 0xFF != data[4]:
        raise OSError("checksum")
    temperature = (data[2] & 0x7F) << 8 | data[3]
    return data[0] << 8 | data[1], -temperature if data[2] & 0x80 else temperature


check = 0
for turn in range(1500):
    try:
        humidity, temperature = decode(pulses_for(300 + turn % 600, turn % 700 - 200, turn % 11))
        check = (check * 31 + humidity + temperature) & 0xFFFFFF
    except OSError:
        check += 1
print(check)
