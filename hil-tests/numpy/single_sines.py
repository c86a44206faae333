# test: every processor
import numpy as np

angles = np.arange(-40, 40).astype(np.float32) * np.float32(0.3927)
for scale in (1e-5, 1, 4000):
    scaled = angles * np.float32(scale)
    # numpy's own last bit depends on the processor that it runs on.
    errors = [np.abs(function(scaled) - function(scaled.astype(np.float64))).max() for function in (np.sin, np.cos)]
    print(np.sin(scaled).dtype, [bool(error < 1.2e-7) for error in errors])
print(np.sin(np.float32(-0.0)), np.cos(np.float32(0)), np.sin(np.float32("nan")), abs(np.sin(np.float32(1e30))) <= 1)
