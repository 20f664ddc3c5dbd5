kernel void print(global uint* out, constant uint* number) {
    printf("%s %u %.2f %ld\n", "printed", *number, 1.5f, -5000000000L);
    out[0] = 1;
}
