int second(void) {
    return 2;
}
// The last line has no line end.