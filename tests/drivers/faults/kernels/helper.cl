int help(int x) {
    return x + STEP;
}
