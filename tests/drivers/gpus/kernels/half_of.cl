int half_of(int n) { return n / 2; }
