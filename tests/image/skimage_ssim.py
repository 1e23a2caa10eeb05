"""Prints scikit-image's SSIM for each two PNG files, as JSON."""

import json
import sys

import numpy
from PIL import Image
from skimage.metrics import structural_similarity

scores = []
for names in zip(sys.argv[1::2], sys.argv[2::2]):
    a, b = (numpy.asarray(Image.open(name).convert("RGBA")) for name in names)
    channels = 3 if min(a[..., 3].min(), b[..., 3].min()) == 255 else 4
    mean, windows = structural_similarity(
        a[..., :channels], b[..., :channels], channel_axis=2, data_range=255, full=True
    )
    scores.append({"mean": float(mean), "worst": float(windows.mean(axis=2)[3:-3, 3:-3].min())})
print(json.dumps(scores))
