// PoCL keeps the code for each work-group size as a shared library in its cache, so a compile leaves a new
// file.
#include "support/device.hpp"
#include "support/process.hpp"

#include <prepared.hpp>

namespace testing {
namespace {

bool is_pocl_with_private_cache(boost::unit_test::test_unit_id) {
    return runs_on("Portable") && std::getenv("POCL_CACHE_DIR") != nullptr;
}

std::ptrdiff_t libraries_in_pocl_cache() {
    return std::count_if(fs::recursive_directory_iterator(std::getenv("POCL_CACHE_DIR")), {},
                         [](const fs::directory_entry& file) { return file.path().extension() == ".so"; });
}

} // namespace

BOOST_FIXTURE_TEST_CASE(the_first_launch_at_a_prepared_size_compiles_nothing, Device,
                        *boost::unit_test::precondition(is_pocl_with_private_cache)) {
    const clembed::Program program = load(prepared::prepared);
    BOOST_REQUIRE(program.origin() == Origin::embedded);
    const auto compiles = [&](const char* kernel, const Grid& grid) {
        const std::size_t size = grid.global.front() * (grid.global.size() == 2 ? grid.global.back() : 1);
        const std::ptrdiff_t before = libraries_in_pocl_cache();
        const Ints values = run(program.get(), kernel, grid, size);
        BOOST_TEST(static_cast<std::size_t>(values.back()) == size - 1 + grid.local.front());
        return libraries_in_pocl_cache() - before;
    };

    // PoCL has separate code for grids of less than 65,536 in each dimension.
    for (const std::size_t width : {256U, 131072U}) {
        BOOST_TEST_CONTEXT("on a grid " << width << " wide") {
            BOOST_TEST(compiles("any_size", {{width}, {64}}) == 0);
            BOOST_TEST(compiles("any_size", {{width, 4}, {8, 4}}) == 0);
            BOOST_TEST(compiles("one_size", {{width}, {32}}) == 0);
        }
    }
    BOOST_TEST(compiles("any_size", {{256}, {16}}) == 1);
}

} // namespace testing
