"""PyOpenCL's arrays, a reduction and a scan. Complex numbers make it include one of its headers."""

import importlib
from typing import Any

numpy: Any = importlib.import_module("numpy")
pyopencl: Any = importlib.import_module("pyopencl")
array: Any = importlib.import_module("pyopencl.array")
scan: Any = importlib.import_module("pyopencl.scan")

context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
numbers = array.arange(queue, 10000, dtype=numpy.int32) * 3 + 1
total = array.sum(numbers).get()
scan.InclusiveScanKernel(context, numpy.int32, "a + b", neutral="0")(numbers)
imaginary = array.to_device(queue, numpy.arange(4, dtype=numpy.complex64) * 1j)
print("result:", total, numbers.get()[-1], (imaginary * imaginary).get())
