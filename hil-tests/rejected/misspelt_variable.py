"""A name that nothing defines, close to one that exists."""

threshold_mv = 1200
for reading in [900, 1500]:
    if reading > treshold_mv:  # error: treshold_mv
        print("high")
