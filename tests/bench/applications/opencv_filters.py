"""Six of OpenCV's filters on its OpenCL device. It prints a digest of the results."""

import hashlib
import importlib
from typing import Any

cv2: Any = importlib.import_module("cv2")
numpy: Any = importlib.import_module("numpy")

if not cv2.ocl.useOpenCL():
    raise SystemExit("OpenCV has found no OpenCL device")
image = cv2.UMat((numpy.arange(512 * 512 * 3) * 7919 % 251).astype(numpy.uint8).reshape(512, 512, 3))
grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
results = [cv2.GaussianBlur(grey, (7, 7), 1.5), cv2.Sobel(grey, cv2.CV_16S, 1, 0), cv2.resize(image, (300, 200)),
           cv2.erode(grey, numpy.ones((5, 5), numpy.uint8)), cv2.medianBlur(grey, 5), cv2.equalizeHist(grey)]
print("result:", hashlib.sha256(b"".join(result.get().tobytes() for result in results)).hexdigest())
