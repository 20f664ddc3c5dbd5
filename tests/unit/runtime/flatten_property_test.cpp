#include "clang.hpp"
#include "random_tree.hpp"

namespace clembed::test {

namespace {

// Headers that all include each other under conditions of their own grow exponentially, and are refused.
std::optional<std::string> recipe_within_limits(const Project& project) {
    std::optional<std::string> recipe;
    const std::string error = error_of([&] { recipe = project.flattened({200, 8, 2, 200000}).recipe; });
    BOOST_REQUIRE_MESSAGE(recipe || contains(error, "expand to more than"), error);
    return recipe;
}

} // namespace

BOOST_AUTO_TEST_CASE(random_trees_flatten_to_the_tokens_of_their_files, *boost::unit_test::label("clang")) {
    constexpr std::uint32_t batch_size = 200;
    for (std::uint32_t first = 0; first < batch_count() * batch_size; first += batch_size) {
        Clang clang;
        std::vector<std::uint32_t> seeds;
        for (std::uint32_t seed = first; seed < first + batch_size; ++seed) {
            BOOST_TEST_INFO_SCOPE("seed " << seed);
            Project project = RandomTree(seed).generate();
            const std::optional<std::string> recipe = recipe_within_limits(project);
            if (!recipe)
                continue;
            // The recipe is made at build time, and a load then switches headers off.
            project.options += Dice(seed).pick(
                {"", " -DGUARD_0", " -DGUARD_1_first -DGUARD_3=0", " -DGUARD_4_second -DBUSY"});
            MemoryFiles files(project.files);
            clang.add_original(project);
            clang.add_text(follow_recipe(*recipe, files, settings_of(project.options)));
            seeds.push_back(seed);
        }
        BOOST_CHECK_GT(seeds.size(), batch_size * 95 / 100);
        for (const char* device : {"", "-DDEVICE_A", "-DDEVICE_B=1 -DM_PI_F=3", "-DDEVICE_A -DDEVICE_B=2"}) {
            const Clang::Result result = clang.run(device);
            BOOST_REQUIRE_EQUAL(result.errors, "");
            for (std::size_t i = 0; i < seeds.size(); ++i) {
                BOOST_TEST_INFO("seed " << seeds[i] << ", device macros \"" << device << '"');
                BOOST_REQUIRE_EQUAL(result.outputs[2 * i], result.outputs[2 * i + 1]);
            }
            BOOST_CHECK_GT(occurrences(join(result.outputs, " "), " w"), 10 * batch_size);
        }
    }
}

} // namespace clembed::test
