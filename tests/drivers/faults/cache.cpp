// What the cache finds again, and where it lives.
#include "fixture.hpp"

namespace testing {

BOOST_FIXTURE_TEST_SUITE(cache_lookup, Watched)

BOOST_AUTO_TEST_CASE(an_unknown_device_compiles_once) {
    const Fault update("CL_DRIVER_VERSION", "newer");
    for (const Origin origin : {Origin::source, Origin::cache}) {
        fault_icd::reset();
        BOOST_TEST(gives(load(small::tiny, cached("")), origin, 7));
        BOOST_TEST(gives(load(caller::caller_one, cached("")), origin, 11));
        BOOST_TEST(gives(link(calls_helper, {helper::helper_one}, cached("")), origin, 21));
    }
    BOOST_TEST(calls("clCreateProgramWithSource") == 0);
}

BOOST_AUTO_TEST_CASE(an_embedded_blob_touches_no_file) {
    BOOST_TEST(gives(load(small::tiny, cached("")), Origin::embedded, 7));
    BOOST_TEST(!fs::exists(cache));
}

BOOST_AUTO_TEST_CASE(a_header_that_an_option_names_is_read_at_each_load) {
    const fs::path header = cache.string() + ".h";
    for (const int value : {8, 9}) {
        std::ofstream(header) << "#define VALUE " << value << '\n';
        const clembed::Program program = load(small::spare, cached("-include " + header.string()));
        BOOST_TEST(gives(program, Origin::source, value));
        BOOST_TEST(says(program.explain(), "cache: not used"));
    }
}

BOOST_AUTO_TEST_CASE(the_key_covers_source_settings_and_libraries) {
    const Fault update("CL_DRIVER_VERSION", "newer");
    const char* other_text = "int help(int x);\nkernel void answer(global int* data) { data[0] = help(N); }";
    for (const bool again : {false, true}) {
        const Origin origin = again ? Origin::cache : Origin::source;
        BOOST_TEST(gives(load(small::spare, cached("-DVALUE=8")), origin, 8));
        BOOST_TEST(gives(load(small::spare, cached("-DVALUE=9")), origin, 9));
        BOOST_TEST(gives(load(small::spare, cached("-DVALUE=9 -cl-mad-enable")), origin, 9));
        BOOST_TEST(gives(load(caller::caller_one, cached("")), origin, 11));
        BOOST_TEST(gives(load(caller::caller_two, cached("")), origin, 12));
        BOOST_TEST(gives(link(calls_helper, {helper::helper_one}, cached("")), origin, 21));
        BOOST_TEST(gives(link(calls_helper, {helper::helper_two}, cached("")), origin, 22));
        BOOST_TEST(gives(link(other_text, {helper::helper_two}, cached("-DN=30")), origin, 32));
        BOOST_TEST(gives(link(other_text, {helper::helper_two}, cached("-DN=40")), origin, 42));
    }
}

BOOST_AUTO_TEST_CASE(the_key_covers_the_whole_identity) {
    load(small::spare, cached(""));
    const Fault no_compile("FAIL", "clCreateProgramWithSource");
    for (const char* query :
         {"CL_PLATFORM_NAME", "CL_PLATFORM_VERSION", "CL_DEVICE_VENDOR", "CL_DEVICE_VENDOR_ID",
          "CL_DEVICE_NAME", "CL_DEVICE_VERSION", "CL_DRIVER_VERSION", "CL_DEVICE_EXTENSIONS",
          "CL_DEVICE_ADDRESS_BITS", "CL_DEVICE_OPENCL_C_VERSION", "CL_DEVICE_IMAGE_SUPPORT"}) {
        const Fault change(query, "0");
        BOOST_TEST(says(error_of([&] { load(small::spare, cached("")); }).what(), "cache: no entry"));
    }
    BOOST_TEST(gives(load(small::spare, cached("")), Origin::cache, 7));
}

BOOST_AUTO_TEST_CASE(an_entry_under_another_name_is_not_used) {
    load(small::spare, cached("-DVALUE=8"));
    const fs::path eight = files_in(cache).at(0);
    fs::remove(eight);
    load(small::spare, cached("-DVALUE=9"));
    fs::rename(files_in(cache).at(0), eight);
    BOOST_TEST(gives(load(small::spare, cached("-DVALUE=8")), Origin::source, 8));
}

BOOST_AUTO_TEST_CASE(a_hit_is_built_with_the_original_options) {
    const clembed::Options options = cached("-cl-denorms-are-zero");
    load(small::spare, options);
    BOOST_TEST(gives(load(small::spare, options), Origin::cache, 7));
    BOOST_TEST(fault_icd::observed().options.at(1) == "-cl-denorms-are-zero");
}

BOOST_AUTO_TEST_CASE(slow_drivers_are_left_to_their_own_cache) {
    for (const char* platform : {"Portable Computing Language", "NVIDIA CUDA"}) {
        const Fault pretend("CL_PLATFORM_NAME", platform);
        const clembed::Program program = load(small::spare, cached(""));
        BOOST_TEST(gives(program, Origin::source, 7));
        BOOST_TEST(says(program.explain(), "cache: left to the driver"));
    }
    BOOST_TEST(calls("clGetProgramInfo") == 0);
    BOOST_TEST(!fs::exists(cache));
}

BOOST_AUTO_TEST_CASE(the_variable_serves_programs_that_name_no_folder) {
    const Variable folder("CLEMBED_CACHE_DIR", scratch.path / "from/variable");
    BOOST_TEST(gives(load(small::spare), Origin::source, 7));
    BOOST_TEST(gives(load(small::spare), Origin::cache, 7));
    BOOST_TEST(gives(load(small::spare, cached("")), Origin::source, 7));
}

BOOST_AUTO_TEST_CASE(the_users_folder_follows_xdg) {
    const pid_t child = start_child([] {
        const auto folder = [](const char* xdg, const char* home) {
            setenv("XDG_CACHE_HOME", xdg, 1);
            setenv("HOME", home, 1);
            return clembed::user_cache_directory("app");
        };
        return folder("/xdg", "/home/me") == "/xdg/app/clembed" &&
               folder("relative", "/home/me") == "/home/me/.cache/app/clembed" && folder("", "").empty();
    });
    BOOST_TEST(outcome_of(child) == 0);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
