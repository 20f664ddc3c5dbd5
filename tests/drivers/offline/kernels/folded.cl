// As literal.cl, but no double is left in the compiled code.
kernel void folded(global uint* out) {
    out[0] = (uint)(16777216.0 + 1.0);
}
