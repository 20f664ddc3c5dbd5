// The cache as files: their size, their owner, and what other processes do to them.
#include "fixture.hpp"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace testing {
namespace {

using namespace std::chrono_literals;

constexpr uid_t nobody = 65534;

std::string entry_name(char digit) {
    return std::string(32, digit) + ".clcache";
}

// The write that passes the limit fails, as on a full disk. It also raises SIGXFSZ, which must not end the
// process.
void limit_files_to(rlim_t size) {
    const rlimit limit{size, size};
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, SIG_DFL);
}

bool dies_before_cleaning_up = false;

} // namespace

// Takes the place of the C library's, so that a process can be killed while its file is half written.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int remove(const char* path) noexcept {
    if (dies_before_cleaning_up && std::strstr(path, ".clcache.tmp-") != nullptr)
        std::raise(SIGKILL);
    return unlink(path) == 0 ? 0 : errno == EISDIR ? rmdir(path) : -1;
}

struct Folder : Watched {
    clembed::Program load_value(int value) const {
        return load(small::spare, cached("-DVALUE=" + std::to_string(value)));
    }

    bool costs_only_time(const std::string& reason) const {
        const clembed::Program program = load_value(8);
        return gives(program, Origin::source, 8) && says(program.explain(), reason);
    }

    fs::path plant(const std::string& name, std::uintmax_t size, std::chrono::minutes age) const {
        fs::path path = cache / name;
        std::ofstream{path}.flush();
        fs::resize_file(path, size);
        fs::last_write_time(path, fs::file_time_type::clock::now() - age);
        return path;
    }
};

BOOST_FIXTURE_TEST_SUITE(cache_folder, Folder)

BOOST_AUTO_TEST_CASE(the_least_recently_used_go_first) {
    const Variable limit("CLEMBED_CACHE_MAX_MB", "1");
    load_value(8);
    const fs::path used = files_in(cache).at(0);
    fs::last_write_time(used, fs::file_time_type::clock::now() - 30min);
    const fs::path older = plant(entry_name('a'), 600000, 20min);
    const fs::path newer = plant(entry_name('b'), 600000, 10min);

    BOOST_TEST(gives(load_value(8), Origin::cache, 8));
    load_value(9);
    BOOST_TEST((fs::exists(used) && !fs::exists(older) && fs::exists(newer)));
    BOOST_TEST(gives(load_value(9), Origin::cache, 9));
}

// In a folder this crowded, each write has a chance of about one in ten to trim it.
BOOST_AUTO_TEST_CASE(a_crowded_folder_is_bounded_too) {
    const Variable limit("CLEMBED_CACHE_MAX_MB", "1");
    load_value(8);
    for (int i = 1000; i < 1200; ++i)
        plant(std::to_string(i) + entry_name('a').substr(4), 10, 10min);
    const fs::path oldest = plant(entry_name('b'), 2000000, 20min);
    for (int value = 100; value < 400 && fs::exists(oldest); ++value)
        load_value(value);
    BOOST_TEST(!fs::exists(oldest));
    BOOST_TEST(files_in(cache).size() > 200U);
}

BOOST_AUTO_TEST_CASE(only_its_own_files_are_removed) {
    const Variable limit("CLEMBED_CACHE_MAX_MB", "1");
    load_value(8);
    std::vector<fs::path> kept;
    for (const std::string& name : {std::string("notes.txt"), std::string("abc.clcache"), entry_name('g'),
                                    entry_name('a') + ".bak", entry_name('a') + ".tmp-mine"})
        kept.push_back(plant(name, 2000000, 600min));
    kept.push_back(plant(entry_name('b') + ".tmp-0000000b", 10, 1min));
    kept.push_back(cache / entry_name('c'));
    fs::create_directory(kept.back());
    const fs::path abandoned = plant(entry_name('d') + ".tmp-0000000d", 10, 120min);

    load_value(9);
    for (const fs::path& path : kept)
        BOOST_TEST(fs::exists(path), path << " is kept");
    BOOST_TEST(!fs::exists(abandoned));
    BOOST_TEST(gives(load_value(8), Origin::cache, 8));
}

BOOST_AUTO_TEST_CASE(a_limit_that_is_too_small_or_no_number) {
    for (const auto& [value, reason] : {std::pair{"0", "not stored"}, {"1G", "not a number"}}) {
        const Variable limit("CLEMBED_CACHE_MAX_MB", value);
        BOOST_TEST(costs_only_time(reason));
    }
    BOOST_TEST(files_in(cache).empty());
}

BOOST_AUTO_TEST_CASE(files_are_private_whatever_the_umask) {
    const mode_t saved = umask(0);
    load_value(8);
    umask(saved);
    BOOST_TEST((fs::status(cache).permissions() == fs::perms::owner_all));
    BOOST_TEST((fs::status(files_in(cache).at(0)).permissions() == fs::perms{0600}));
}

BOOST_AUTO_TEST_CASE(what_others_can_write_is_not_trusted) {
    load_value(8);
    for (const fs::perms bit : {fs::perms::group_write, fs::perms::others_write}) {
        fs::permissions(cache, fs::perms::owner_all | bit);
        BOOST_TEST(costs_only_time("not trusted"));
    }
    fs::permissions(cache, fs::perms::owner_all);
    fs::permissions(files_in(cache).at(0), fs::perms{0666});
    BOOST_TEST(costs_only_time("not trusted"));
    BOOST_TEST(fault_icd::observed().binaries.empty());
    BOOST_TEST(gives(load_value(8), Origin::cache, 8));
}

static bool is_root(boost::unit_test::test_unit_id = 0) {
    return geteuid() == 0;
}

BOOST_AUTO_TEST_CASE(another_users_folder_is_not_trusted, *boost::unit_test::precondition(is_root)) {
    load_value(8);
    BOOST_REQUIRE(chown(cache.c_str(), nobody, nobody) == 0);
    BOOST_TEST(costs_only_time("not trusted"));
}

BOOST_AUTO_TEST_CASE(a_read_only_cache_still_gives_hits) {
    const pid_t child = start_child([&] {
        // Permissions do not bind root.
        if (is_root() && (chown(scratch.path.c_str(), nobody, nobody) != 0 || setuid(nobody) != 0))
            return false;
        load_value(9);
        fs::permissions(cache, fs::perms{0500});
        const bool works = costs_only_time("not stored") && gives(load_value(9), Origin::cache, 9);
        fs::permissions(cache, fs::perms::owner_all);
        return works;
    });
    BOOST_TEST(outcome_of(child) == 0);
}

BOOST_AUTO_TEST_CASE(a_full_disk_leaves_no_file) {
    load_value(9);
    const pid_t child = start_child([&] {
        limit_files_to(100);
        return costs_only_time("not stored");
    });
    BOOST_TEST(outcome_of(child) == 0);
    BOOST_TEST(files_in(cache).size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_file_in_the_folders_place) {
    std::ofstream(cache) << "not a folder";
    BOOST_TEST(costs_only_time("cache: "));
    BOOST_TEST(content_of(cache) == "not a folder");
}

// Every second process dies in the middle of a write. Each process also writes an entry of its own.
BOOST_AUTO_TEST_CASE(sixteen_processes_share_it_while_some_are_killed) {
    load_value(9);
    std::vector<pid_t> children;
    children.reserve(16);
    for (int child = 0; child < 16; ++child) {
        children.push_back(start_child([&] {
            dies_before_cleaning_up = child % 2 == 0;
            if (dies_before_cleaning_up)
                limit_files_to(20 + 100 * static_cast<rlim_t>(child));
            bool right = true;
            for (const int value :
                 {20 + child / 2 % 2, 21 - child / 2 % 2, child % 2 == 0 ? 30 + child : 9}) {
                const clembed::Program program = load_value(value);
                right = right && answer(program.get()) == value && !says(program.explain(), "damaged");
            }
            return right;
        }));
    }
    for (std::size_t child = 0; child < children.size(); ++child)
        BOOST_TEST(outcome_of(children[child]) == (child % 2 == 0 ? -SIGKILL : 0));
    BOOST_TEST(files_in(cache).size() == 3U + 8U);
    BOOST_TEST(gives(load_value(20), Origin::cache, 20));
    BOOST_TEST(gives(load_value(21), Origin::cache, 21));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
