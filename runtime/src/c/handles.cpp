#include "c/handles.hpp"

using clembed::detail::guard;
using clembed::detail::require_argument;

namespace clembed::detail {
namespace {

cl_int report(clembed_error** error, cl_int code, const char* what, const std::string& build_log) noexcept {
    try {
        if (error != nullptr)
            // NOLINTNEXTLINE(bugprone-throw-keyword-missing)
            *error = new clembed_error{Error(code, what, build_log)};
    } catch (const std::bad_alloc&) {
        // Without memory for the description, the caller gets only the code.
    }
    return code;
}

} // namespace

cl_int guard(clembed_error** error, FunctionRef<void()> body) noexcept {
    if (error != nullptr)
        *error = nullptr;
    try {
        body();
        return CL_SUCCESS;
    } catch (const Error& caught) {
        return report(error, caught.code(), caught.what(), caught.build_log());
    } catch (const std::bad_alloc&) {
        return report(error, CL_OUT_OF_HOST_MEMORY, "clembed: out of memory", {});
    } catch (const std::exception& caught) {
        return report(error, CL_INVALID_OPERATION, caught.what(), {});
    } catch (...) {
        return report(error, CL_INVALID_OPERATION, "clembed: a driver or a callback threw an exception", {});
    }
}

cl_int hand_out(clembed_program** program, clembed_error** error, FunctionRef<Program()> make) noexcept {
    return guard(error, [&] {
        require_argument(program, "program");
        *program = nullptr;
        // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): guard() catches it.
        *program = new clembed_program{make()};
    });
}

void require_argument(const void* argument, const char* name) {
    if (argument == nullptr)
        fail(CL_INVALID_VALUE, {"clembed: the argument `", name, "` is null"});
}

} // namespace clembed::detail

namespace {

const clembed::Bundle* cast(const clembed_bundle* bundle) {
    return static_cast<const clembed::Bundle*>(bundle);
}

const clembed::Catalog* cast(const clembed_catalog* catalog) {
    return static_cast<const clembed::Catalog*>(catalog);
}

template <typename Change>
cl_int change_text(clembed_options* options, const char* text, Change change) {
    if (options == nullptr || text == nullptr)
        return CL_INVALID_VALUE;
    return guard(nullptr, [&] { change(options->options); });
}

} // namespace

static_assert(CLEMBED_ORIGIN_EMBEDDED == static_cast<int>(clembed::Origin::embedded) &&
              CLEMBED_ORIGIN_CACHE == static_cast<int>(clembed::Origin::cache) &&
              CLEMBED_ORIGIN_IL == static_cast<int>(clembed::Origin::il) &&
              CLEMBED_ORIGIN_SOURCE == static_cast<int>(clembed::Origin::source));

const char* clembed_origin_string(clembed_origin origin) {
    return clembed::to_string(static_cast<clembed::Origin>(origin));
}

const char* clembed_bundle_name(const clembed_bundle* bundle) {
    return bundle != nullptr ? cast(bundle)->name().data() : "";
}

int clembed_bundle_is_library(const clembed_bundle* bundle) {
    return bundle != nullptr && cast(bundle)->is_library() ? 1 : 0;
}

size_t clembed_catalog_size(const clembed_catalog* catalog) {
    return catalog != nullptr ? cast(catalog)->size() : 0;
}

const clembed_bundle* clembed_catalog_at(const clembed_catalog* catalog, size_t index) {
    return index < clembed_catalog_size(catalog) ? &(*cast(catalog))[index] : nullptr;
}

const clembed_bundle* clembed_catalog_find(const clembed_catalog* catalog, const char* name) {
    return catalog != nullptr && name != nullptr ? cast(catalog)->find(name) : nullptr;
}

clembed_options* clembed_options_create() {
    return new (std::nothrow) clembed_options;
}

void clembed_options_free(clembed_options* options) {
    delete options;
}

cl_int clembed_options_add_definition(clembed_options* options, const char* definition) {
    return change_text(options, definition,
                       [&](clembed::Options& o) { o.definitions.push_back(definition); });
}

cl_int clembed_options_set_build_options(clembed_options* options, const char* build_options) {
    return change_text(options, build_options, [&](clembed::Options& o) { o.build_options = build_options; });
}

cl_int clembed_options_set_cache_directory(clembed_options* options, const char* directory) {
    return change_text(options, directory,
                       [&](clembed::Options& o) { o.cache_directory = std::filesystem::u8path(directory); });
}

cl_int clembed_options_set_user_cache_directory(clembed_options* options, const char* application) {
    return change_text(options, application, [&](clembed::Options& o) {
        o.cache_directory = clembed::user_cache_directory(application);
    });
}

cl_int clembed_options_set_require_embedded(clembed_options* options, int required) {
    if (options == nullptr)
        return CL_INVALID_VALUE;
    options->options.require_embedded = required != 0;
    return CL_SUCCESS;
}

cl_int clembed_options_set_progress(clembed_options* options, clembed_progress callback, void* user_data) {
    return guard(nullptr, [&] {
        require_argument(options, "options");
        options->options.progress = nullptr;
        if (callback != nullptr)
            options->options.progress = [=](size_t done, size_t total) { callback(done, total, user_data); };
    });
}

cl_program clembed_program_get(const clembed_program* program) {
    return program != nullptr ? program->program.get() : nullptr;
}

cl_program clembed_program_release(clembed_program* program) {
    return program != nullptr ? program->program.release() : nullptr;
}

clembed_origin clembed_program_origin(const clembed_program* program) {
    return program != nullptr ? static_cast<clembed_origin>(program->program.origin())
                              : CLEMBED_ORIGIN_SOURCE;
}

const char* clembed_program_build_log(const clembed_program* program) {
    return program != nullptr ? program->program.build_log().c_str() : "";
}

const char* clembed_program_explain(const clembed_program* program) {
    return program != nullptr ? program->program.explain().c_str() : "";
}

void clembed_program_free(clembed_program* program) {
    delete program;
}

cl_int clembed_error_code(const clembed_error* error) {
    return error != nullptr ? error->error.code() : CL_SUCCESS;
}

const char* clembed_error_message(const clembed_error* error) {
    return error != nullptr ? error->error.what() : "";
}

const char* clembed_error_build_log(const clembed_error* error) {
    return error != nullptr ? error->error.build_log().c_str() : "";
}

void clembed_error_free(clembed_error* error) {
    delete error;
}
