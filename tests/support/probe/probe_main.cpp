// Compiled by each script's project: see add_probe().
#include PROBE_HEADER

#include "probe.hpp"

int main(int argc, char** argv) {
    return probe(PROBE_CATALOG, argc, argv);
}
