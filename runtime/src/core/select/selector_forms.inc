// The grammar of selectors. selector.cpp includes this table, and CMake reads it to check its arguments.
//
// The columns are the form, its Selector::Kind, and the Selector::Compiler that serves it. In a form, <n> stands
// for a number that a letter may follow, and any other <...> for one or more characters.
CLEMBED_SELECTOR("native", native, driver)
CLEMBED_SELECTOR("gpu", type, driver)
CLEMBED_SELECTOR("cpu", type, driver)
CLEMBED_SELECTOR("accelerator", type, driver)
CLEMBED_SELECTOR("name:<text>", name, driver)
CLEMBED_SELECTOR("vendor:<text>", vendor, driver)
CLEMBED_SELECTOR("platform:<text>", platform, driver)
CLEMBED_SELECTOR("extension:<name>", extension, driver)
CLEMBED_SELECTOR("all", every_family, either)
CLEMBED_SELECTOR("nvidia:all", family, either)
CLEMBED_SELECTOR("nvidia:sm_<n>", architecture, either)
CLEMBED_SELECTOR("amd:all", family, offline)
CLEMBED_SELECTOR("amd:gfx<id>", architecture, offline)
CLEMBED_SELECTOR("intel:all", family, offline)
CLEMBED_SELECTOR("intel:<device>", architecture, offline)
CLEMBED_SELECTOR("spirv", il, offline)
CLEMBED_SELECTOR("none", none, nothing)
