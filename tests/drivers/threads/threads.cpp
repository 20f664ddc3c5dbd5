#include "load/host_api.hpp"
#include "load/request.hpp"
#include "support/device.hpp"
#include "support/process.hpp"

#include <shared.hpp>

#include <future>

namespace testing {
namespace {

constexpr std::size_t thread_count = 16;

// Boost.Test is not thread-safe, so the threads only load.
std::vector<clembed::Program> at_once(const std::function<clembed::Program(std::size_t)>& action) {
    std::promise<void> go;
    const std::shared_future<void> start = go.get_future();
    std::vector<std::future<clembed::Program>> threads(thread_count);
    for (std::size_t i = 0; i < thread_count; ++i)
        threads[i] = std::async(std::launch::async, [&action, start, i] {
            start.wait();
            return action(i);
        });
    go.set_value();
    std::vector<clembed::Program> programs(thread_count);
    for (std::size_t i = 0; i < thread_count; ++i)
        programs[i] = threads[i].get();
    return programs;
}

} // namespace

BOOST_FIXTURE_TEST_CASE(sixteen_threads_load_at_once, Device) {
    const Scratch scratch;
    const Variable record("CLEMBED_RECORD", scratch.path / "record");
    const auto compiles = [](std::size_t thread) { return thread % 8 == 0; };
    const auto programs = at_once([&](std::size_t thread) {
        return load(shared::sum, with(compiles(thread) ? "-DTERM=2" : "-DUNNAMED"));
    });
    for (std::size_t i = 0; i < thread_count; ++i)
        BOOST_TEST(
            (compiles(i) ? gives(programs[i], Origin::source, 3) : gives(programs[i], Origin::embedded, 2)));
    const std::string lines = content_of(scratch.path / "record");
    BOOST_TEST(std::count(lines.begin(), lines.end(), '\n') == 2);
}

// Clover's race is too rare for the case above to show it.
BOOST_FIXTURE_TEST_CASE(loads_lock_drivers_only_where_the_driver_needs_it, Device) {
    const clembed::detail::Request request(clembed::detail::host_api(), context.get(), {device}, {});
    BOOST_TEST(request.lock_driver().owns_lock() == (runs_on("Clover") || runs_on("Oclgrind")));
}

// On PoCL, load_all() loads on several threads. Elsewhere, one unpacks ahead.
BOOST_FIXTURE_TEST_CASE(load_all_reports_each_program_once, Device) {
    const std::vector<const clembed::Bundle*> bundles(thread_count, &shared::sum);
    std::size_t steps = 0;
    clembed::Options options;
    options.progress = [&](std::size_t done, std::size_t) { BOOST_TEST(done == ++steps); };
    for (const clembed::Program& program :
         clembed::load_all({bundles.data(), bundles.size()}, context.get(), device, options))
        BOOST_TEST(gives(program, Origin::embedded, 2));
    BOOST_TEST(steps == thread_count);
}

// It runs on the fault ICD as an Intel GPU, which the cache serves.
BOOST_FIXTURE_TEST_CASE(threads_share_a_cache, Device) {
    const Scratch scratch;
    clembed::Options options;
    options.cache_directory = scratch.path;
    for (const clembed::Program& program : at_once([&](std::size_t) { return load(shared::sum, options); })) {
        BOOST_TEST(answer(program.get()) == 2);
        BOOST_TEST(!says(program.explain(), "damaged"));
    }
    BOOST_TEST(gives(load(shared::sum, options), Origin::cache, 2));
}

} // namespace testing
