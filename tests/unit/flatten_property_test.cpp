#include "clang.hpp"
#include "random_tree.hpp"

namespace clembed::test {

BOOST_AUTO_TEST_CASE(random_trees_flatten_to_the_tokens_of_their_files, *boost::unit_test::label("clang")) {
    constexpr std::uint32_t batch_size = 200;
    for (std::uint32_t first = 0; first < batch_count() * batch_size; first += batch_size) {
        Clang clang;
        for (std::uint32_t seed = first; seed < first + batch_size; ++seed) {
            const Project project = RandomTree(seed).generate();
            // The recipe is made at build time, and a load then switches headers off.
            Project loaded = project;
            loaded.options +=
                Dice(seed).pick({"", " -DGUARD_0", " -DGUARD_1_first -DGUARD_3", " -DGUARD_4_second -DBUSY"});
            MemoryFiles files(project.files);
            clang.add_original(loaded);
            clang.add_text(follow_recipe(project.flattened().recipe, files, settings_of(loaded.options)));
        }
        for (const char* device : {"", "-DDEVICE_A", "-DDEVICE_B=1 -DM_PI_F=3", "-DDEVICE_A -DDEVICE_B=2"}) {
            const Clang::Result result = clang.run(device);
            BOOST_REQUIRE_EQUAL(result.errors, "");
            for (std::uint32_t i = 0; i < batch_size; ++i) {
                BOOST_TEST_INFO("seed " << first + i << ", device macros \"" << device << '"');
                BOOST_REQUIRE_EQUAL(result.outputs[2 * i], result.outputs[2 * i + 1]);
            }
            BOOST_CHECK_GT(occurrences(join(result.outputs, " "), " w"), 10 * batch_size);
        }
    }
}

} // namespace clembed::test
