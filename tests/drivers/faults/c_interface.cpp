#include "fixture.hpp"

#include <dlfcn.h>

namespace testing {
namespace {

int resolved_builds = 0;

cl_int counted_build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                     void (*notify)(cl_program, void*), void* data) {
    ++resolved_builds;
    return clBuildProgram(program, count, devices, options, notify, data);
}

void* resolve_all_but(const char* name, void* missing) {
    if (name == *static_cast<std::string*>(missing))
        return nullptr;
    return name == std::string("clBuildProgram") ? reinterpret_cast<void*>(counted_build)
                                                 : dlsym(RTLD_DEFAULT, name);
}

} // namespace

struct CHandles : Watched {
    ~CHandles() {
        clembed_program_free(program);
        clembed_error_free(error);
        clembed_options_free(options);
        clembed_set_resolver(nullptr, nullptr);
    }

    cl_int c_load(const clembed_bundle* bundle) {
        clembed_program_free(program);
        clembed_error_free(error);
        return clembed_load(bundle, context.get(), device, options, &program, &error);
    }

    bool has(const clembed_program* loaded, clembed_origin origin, cl_int value) const {
        return clembed_program_origin(loaded) == origin && answer(clembed_program_get(loaded)) == value;
    }

    clembed_options* options = clembed_options_create();
    clembed_program* program = nullptr;
    clembed_error* error = nullptr;
};

BOOST_FIXTURE_TEST_SUITE(c_interface, CHandles)

BOOST_AUTO_TEST_CASE(catalog) {
    BOOST_TEST(clembed_catalog_size(&small::catalog) == 3U);
    BOOST_TEST(clembed_bundle_name(clembed_catalog_at(&small::catalog, 1)) == "spare");
    BOOST_TEST(clembed_catalog_at(&small::catalog, 3) == nullptr);
    BOOST_TEST(clembed_catalog_find(&small::catalog, "tiny") == &small::tiny);
    BOOST_TEST(clembed_catalog_find(&small::catalog, nullptr) == nullptr);
    BOOST_TEST(clembed_bundle_is_library(&helper::helper_one) == 1);
    BOOST_TEST(clembed_bundle_is_library(&small::tiny) == 0);
}

BOOST_AUTO_TEST_CASE(load_and_release) {
    BOOST_TEST(c_load(&small::tiny) == CL_SUCCESS);
    BOOST_TEST(error == nullptr);
    BOOST_TEST(has(program, CLEMBED_ORIGIN_EMBEDDED, 7));
    BOOST_TEST(clembed_origin_string(clembed_program_origin(program)) == "embedded");
    BOOST_TEST(says(clembed_program_explain(program), "tiny: embedded"));
    const Owned<cl_program> released(clembed_program_release(program), clReleaseProgram);
    BOOST_TEST(clembed_program_get(program) == nullptr);
    BOOST_TEST(answer(released.get()) == 7);
}

BOOST_AUTO_TEST_CASE(each_option_takes_effect) {
    clembed_options_add_definition(options, "VALUE=13");
    clembed_options_set_cache_directory(options, cache.c_str());
    c_load(&small::tiny);
    BOOST_TEST(has(program, CLEMBED_ORIGIN_SOURCE, 13));
    BOOST_TEST(says(clembed_program_build_log(program), "unlucky"));
    c_load(&small::tiny);
    BOOST_TEST(has(program, CLEMBED_ORIGIN_CACHE, 13));

    const Variable home("XDG_CACHE_HOME", scratch.path);
    clembed_options_set_user_cache_directory(options, "app");
    clembed_options_set_build_options(options, "-DVALUE=14");
    c_load(&small::tiny);
    BOOST_TEST(has(program, CLEMBED_ORIGIN_SOURCE, 14));
    BOOST_TEST(files_in(scratch.path / "app/clembed").size() == 1U);

    clembed_options_set_require_embedded(options, 1);
    BOOST_TEST(c_load(&small::tiny) == CL_INVALID_BINARY);
}

BOOST_AUTO_TEST_CASE(a_failure_gives_a_code_and_a_description) {
    clembed_options_add_definition(options, "VALUE=-1");
    BOOST_TEST(c_load(&small::tiny) == CL_BUILD_PROGRAM_FAILURE);
    BOOST_TEST(program == nullptr);
    BOOST_TEST(clembed_error_code(error) == CL_BUILD_PROGRAM_FAILURE);
    BOOST_TEST(says(clembed_error_message(error), "clembed: tiny:"));
    BOOST_TEST(says(clembed_error_build_log(error), "tiny.cl:4:2: error"));
}

BOOST_AUTO_TEST_CASE(null_arguments_are_refused) {
    BOOST_TEST(c_load(nullptr) == CL_INVALID_VALUE);
    BOOST_TEST(says(clembed_error_message(error), "`bundle` is null"));
    cl_context in = context.get();
    BOOST_TEST(clembed_load(&small::tiny, in, device, nullptr, nullptr, nullptr) == CL_INVALID_VALUE);
    BOOST_TEST(clembed_load_all(nullptr, in, device, nullptr, &program, nullptr) == CL_INVALID_VALUE);
    BOOST_TEST(clembed_link("", nullptr, 1, in, device, nullptr, &program, nullptr) == CL_INVALID_VALUE);
    BOOST_TEST(clembed_options_add_definition(options, nullptr) == CL_INVALID_VALUE);
    BOOST_TEST(clembed_options_set_progress(nullptr, nullptr, nullptr) == CL_INVALID_VALUE);
}

BOOST_AUTO_TEST_CASE(load_all_leaves_a_librarys_place_null) {
    const clembed::Bundle* const bundles[] = {&small::tiny, &helper::helper_one, &small::computed_plain};
    const clembed::Catalog mixed(bundles, 3);
    std::size_t sum = 0;
    clembed_options_set_progress(
        options, [](size_t done, size_t total, void* out) { *static_cast<size_t*>(out) += done * total; },
        &sum);
    clembed_program* programs[3];
    BOOST_TEST(clembed_load_all(&mixed, context.get(), device, options, programs, nullptr) == CL_SUCCESS);
    BOOST_TEST(sum == 1 * 2 + 2 * 2U);
    BOOST_TEST(has(programs[0], CLEMBED_ORIGIN_EMBEDDED, 7));
    BOOST_TEST(programs[1] == nullptr);
    BOOST_TEST(has(programs[2], CLEMBED_ORIGIN_EMBEDDED, 8));
    for (clembed_program* loaded : programs)
        clembed_program_free(loaded);

    clembed_options_set_progress(
        options, [](size_t, size_t, void*) { throw 1; }, nullptr);
    BOOST_TEST(clembed_load_all(&mixed, context.get(), device, options, programs, &error) ==
               CL_INVALID_OPERATION);
    BOOST_TEST(programs[0] == nullptr);
}

BOOST_AUTO_TEST_CASE(linking) {
    const clembed_bundle* library = &helper::helper_two;
    BOOST_TEST(clembed_link(calls_helper, &library, 1, context.get(), device, nullptr, &program, &error) ==
               CL_SUCCESS);
    BOOST_TEST(has(program, CLEMBED_ORIGIN_EMBEDDED, 22));
}

BOOST_AUTO_TEST_CASE(a_resolver_replaces_the_linked_entry_points) {
    std::string missing = "clLinkProgram";
    BOOST_TEST(clembed_set_resolver(resolve_all_but, &missing) == CL_INVALID_OPERATION);
    BOOST_TEST(c_load(&small::tiny) == CL_INVALID_OPERATION);
    BOOST_TEST(says(clembed_error_message(error), "clLinkProgram"));

    missing.clear();
    BOOST_TEST(clembed_set_resolver(resolve_all_but, &missing) == CL_SUCCESS);
    BOOST_TEST(gives(load(small::tiny), Origin::embedded, 7));
    clembed_set_resolver(nullptr, nullptr);
    BOOST_TEST(gives(load(small::tiny), Origin::embedded, 7));
    BOOST_TEST(resolved_builds == 1);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace testing
