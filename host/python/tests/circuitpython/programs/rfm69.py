import adafruit_rfm69
import board
import wire
from digitalio import DigitalInOut

wire.step("start", [(1, b"\x24")])
radio = adafruit_rfm69.RFM69(board.SPI(), DigitalInOut(board.D5), DigitalInOut(board.D6), 915.0)
wire.step("send", [])
radio.encryption_key = bytes(range(16))
print(radio.send(b"Hello", destination=2), radio.frequency_mhz, radio.bitrate)
wire.step("receive", [])
print(radio.receive(with_header=True), radio.last_rssi)
wire.step("end", [])
