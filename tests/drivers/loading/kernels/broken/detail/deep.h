// The tests know the line of the error.

int deep(void) {
    return undeclared;
}
