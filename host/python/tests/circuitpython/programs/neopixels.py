import board
import neopixel_spi
import wire

for order in (neopixel_spi.GRB, neopixel_spi.GRBW):
    pixels = neopixel_spi.NeoPixel_SPI(board.SPI(), 4, pixel_order=order, brightness=0.3)
    pixels.fill(0x405060)
    pixels[0] = (9, 9, 9)
    pixels[1:3] = [(255, 0, 128), 0x00FF00]
    pixels.auto_write = False
    pixels.brightness = 0.8
    pixels[-1] = 0xFFFFFF
    pixels.show()
    print(pixels.n, pixels.bpp, [tuple(pixel) for pixel in pixels])
    wire.step(order, [])
