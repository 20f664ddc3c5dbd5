// A literal such as 0.5 is a float on a device without doubles, though the text tests no macro.
kernel void literal(global uint* out) {
    out[0] = (uint)((out[0] + 16777216.0 + 1.0) * 0.5 * 2.0);
}
