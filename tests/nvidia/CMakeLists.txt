# The tests of NVIDIA's targets.
