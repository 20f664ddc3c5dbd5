// Loads and runs the programs of the namespace k, which a test links in.
#include "../../support/probe/probe.hpp"

extern "C" const clembed_catalog* const k_catalog;

int main(int argc, char** argv) {
    return probe(k_catalog, argc, argv);
}
