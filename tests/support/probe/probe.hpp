// The host that the scripts' projects share. It is compiled once, and reaches the kernels through the C
// interface, whose header is quick to compile.
//
//   <probe> [<build option>...] [<program>...]
//
// It loads the named programs, or all, on the first device; runs each one's kernel `value(global int*)`; and
// prints "<program> <origin> <result>". A failed load prints "<program> failed", and on standard error the
// message, then each line of the build log after "log: ".
//
// It launches one work-item, unless PROBE_LAUNCH holds a group's width and height, and a number of groups.
#pragma once

struct clembed_catalog;

int probe(const clembed_catalog* catalog, int argc, char** argv);
