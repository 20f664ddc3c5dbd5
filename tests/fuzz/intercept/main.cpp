// The sequences may be in this executable, or in a shared library.
#include "sequence.hpp"

int main(int argc, char** argv) {
    return print_transcripts({argv + 1, argv + argc});
}
