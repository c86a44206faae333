"""The centre and the radial profile of a beam."""

import numpy as np

y, x = np.mgrid[0:15, 0:21]
img = 200 * np.exp(-((x - 11.2) ** 2 / 18 + (y - 6.7) ** 2 / 8)) + 3
img -= np.median(img[:2])
cx, cy = (img * x).sum() / img.sum(), (img * y).sum() / img.sum()
print("centre %.3f %.3f" % (cx, cy), np.unravel_index(img.argmax(), img.shape))
r = np.hypot(x - cx, y - cy).astype(int)
print((np.bincount(r.ravel(), img.ravel()) / np.bincount(r.ravel()))[:5].round(2))
rows, cols = np.nonzero(img > img.max() / 2)
print(rows.min(), rows.max(), cols.min(), cols.max(), np.indices((2, 2)).shape)
