import adafruit_gps
import board
import wire

gps = adafruit_gps.GPS(board.UART())
gps.send_command(b"PMTK220,1000")
for sentence in (
    b"$GPRMC,123519,A,4807.038,N,01131.000,E,022.4,084.4,230394,003.1,W,A*07\r\n",
    b"$GPGGA,123519,4807.038,N,01131.000,E,1,08,0.9,545.4,M,46.9,M,,*47\r\n",
    b"$GPGGA,123520,1111.111,N,01131.000,E,1,08,0.9,545.4,M,46.9,M,,*00\r\n",
):
    wire.step("receive", [], sentence)
    print(gps.update(), gps.has_fix, gps.latitude, gps.longitude, gps.satellites, gps.altitude_m, gps.timestamp_utc)
