#include "backends/clang/clang_backend.hpp"

#include "backends/clang/installed_clang.hpp"
#include "backends/clang/linkage.hpp"
#include "backends/common/diagnostics.hpp"
#include "core/text/build_log.hpp"
#include "core/text/directives.hpp"

#include <algorithm>
#include <exception>

namespace clembed::generator {
namespace {

// Clang rejected the unit. blame() later decides whether the text is wrong or a feature is missing. That
// takes more runs of clang, so it is put off until the failure is known to matter.
struct Rejected : Error {
    Rejected(const std::string& log, Compilation rejected_unit, Reading its_reading)
        : Error(CL_BUILD_PROGRAM_FAILURE, "clang rejected it", log), unit(std::move(rejected_unit)),
          reading(std::move(its_reading)) {}

    Compilation unit;
    Reading reading;
};

// Merges a reading's assumed macros into those that its blob needs. False if they conflict, as when code for
// devices without cl_khr_fp64 uses doubles.
bool add_assumptions(Strings& needed, const Strings& assumed) {
    for (const std::string& assumption : assumed) {
        if (contains(needed, assumption + "=1"))
            return false;
        if (!contains(needed, assumption))
            needed.push_back(assumption);
    }
    std::sort(needed.begin(), needed.end());
    return true;
}

bool names_doubles(const Reading& reading) {
    return std::any_of(reading.assumed.begin(), reading.assumed.end(), [](std::string_view assumption) {
        return has_word("cl_khr_fp64 __opencl_c_fp64", take_until(assumption, '='));
    });
}

void add_blobs(Product& product, const Product& more) {
    product.blobs.insert(product.blobs.end(), more.blobs.begin(), more.blobs.end());
    product.gaps.insert(product.gaps.end(), more.gaps.begin(), more.gaps.end());
}

std::string devices_of(const Reading& reading) {
    Strings conditions;
    for (const std::string& assumption : reading.assumed)
        conditions.push_back(contains(assumption, "=") ? assumption : "no " + assumption);
    return conditions.empty() ? "some devices" : "devices with " + join(conditions, ", ");
}

Compilation without_error_directives(Compilation unit) {
    const std::string text = unit.text;
    for (const Directive& directive : scan_directives(text, unit.options.language()).directives)
        if (directive.keyword == "error")
            unit.text.replace(directive.begin, directive.end - directive.begin,
                              directive.end - directive.begin, '\n');
    return unit;
}

void add_exports(Names& exports, const ir::Module& module) {
    for (const std::string& symbol : exported_symbols(module))
        if (!exports.insert(symbol).second)
            fail(CL_LINK_PROGRAM_FAILURE,
                 {"its libraries do not link: ", plain_name(symbol), " is defined more than once"});
}

} // namespace

ClangBackend::ClangBackend(const Selector& selector, BackendContext context, Identity device)
    : Backend(std::move(device), selector), context_(std::move(context)) {}

Strings ClangBackend::common_arguments() {
    return {"-O3", "-Qunused-arguments", "-fno-crash-diagnostics", "-fdebug-compilation-dir=."};
}

void ClangBackend::run_llvm_link(const Workspace& workspace, const Strings& arguments) const {
    // LLVM 15 and 16 have both typed and opaque pointers, and llvm-link would guess the kind from the first
    // file.
    Strings pointers;
    if (installed_clang(workspace).release < 17)
        pointers.emplace_back(needs_typed_pointers() ? "--opaque-pointers=0" : "--opaque-pointers=1");
    const Outcome outcome =
        workspace.attempt(llvm_link_tool, joined(joined({"--suppress-warnings"}, pointers), arguments));
    if (!outcome.succeeded())
        throw Unsupported(cat({"llvm-link failed: ", summary_of(outcome.output)}), outcome.output);
}

Outcome ClangBackend::try_front_end(const Workspace& workspace, const Compilation& unit,
                                    const Reading& reading, const Strings& action) const {
    Strings arguments = joined(common_arguments(), {"-x", "cl", "-cl-std=CL1.2"});
    if (installed_clang(workspace).release < 17 && needs_typed_pointers())
        arguments = joined(arguments, {"-Xclang", "-no-opaque-pointers"});
    if (!reading.doubles)
        arguments = joined(arguments, {"-Xclang", "-cl-ext=-cl_khr_fp64,-__opencl_c_fp64"});
    // Debug information would describe the flattened text, and llvm-spirv aborts on it.
    Strings options = unit.options.arguments();
    options.erase(std::remove(options.begin(), options.end(), "-g"), options.end());
    arguments = joined(arguments, clang_arguments(workspace, options));

    workspace.write("assumed.h", reading.prelude);
    workspace.write("input.cl", unit.text);
    return workspace.attempt(clang_tool,
                             joined(joined(arguments, action), {"-include", "assumed.h", "input.cl"}));
}

// Returns clang's warnings, or throws Rejected. `action` holds the arguments that say what to write, and
// where.
std::string ClangBackend::run_front_end(const Workspace& workspace, const Compilation& unit,
                                        const Reading& reading, const Strings& action) const {
    const Outcome outcome = try_front_end(workspace, unit, reading, action);
    const std::string log = map_log(outcome.output, unit.text);
    if (!outcome.succeeded())
        throw Rejected(log, unit, reading);
    return warnings_in(log);
}

// Throws Unsupported if clang rejected the unit for want of a feature, and Error if the text is wrong.
void ClangBackend::blame(const Workspace& workspace, const Compilation& unit, const Reading& reading,
                         const std::string& log) const {
    // If the text compiles with every extension on, with clang's full header and with halfs enabled, some
    // driver may accept it, so it is not wrong.
    const Compilation generous{"#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + unit.text, unit.options};
    if (try_front_end(workspace, generous, reading,
                      {"-Xclang", "-cl-ext=+all", "-include", "opencl-c.h", "-fsyntax-only"})
            .succeeded())
        throw Unsupported(cat({"clang lacks a feature for this target: ", summary_of(log)}), log);
    reject_text("clang", unit, log, [&](const Compilation& probe) {
        const Outcome outcome = try_front_end(workspace, probe, reading, {"-fsyntax-only"});
        return outcome.succeeded() ? std::nullopt : std::optional(outcome.output);
    });
}

// Clang's header of built-ins is tried first. Without it, clang declares a built-in only if the name is
// not declared yet, so a text's own `sign(int)` would hide `sign(float)`. A text that clashes with the
// header, as by a `static` function `min(int, int)`, is meant for drivers that do not include it, and is
// compiled without.
std::string ClangBackend::compile_to_ir(const Workspace& workspace, const Compilation& unit,
                                        const Reading& reading, const std::string& file) const {
    // This gives unoptimised IR. -O0 would too, but would mark each function `optnone` for the later steps.
    const Strings action{"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o", file};
    workspace.write("built_ins.h", installed_clang(workspace).header.part_for(unit));
    try {
        return run_front_end(workspace, unit, reading, joined({"-include", "built_ins.h"}, action));
    } catch (const Rejected&) {
        return run_front_end(workspace, unit, reading, action);
    }
}

// Gives one module with the kernels and all that they reach.
ir::Module ClangBackend::link_units(const Workspace& workspace, const Job& job, const Reading& reading,
                                    std::string& log) const {
    Strings files;
    Names exports;
    ir::Module module;
    for (const Compilation& unit : job.units) {
        const std::string& file = files.emplace_back(cat({"unit", decimal(files.size()), ".ll"}));
        log += compile_to_ir(workspace, unit, reading, file);
        module = ir::Module(workspace.read(file));
        keep_inline_bodies(module);
        adapt_unit(module);
        add_exports(exports, module);
        if (job.units.size() > 1)
            workspace.write(file, module.text());
    }
    if (files.size() > 1) {
        run_llvm_link(workspace, joined(files, {"-S", "-o", "all.ll"}));
        module = ir::Module(workspace.read("all.ll"));
    }
    make_functions_private(module);
    workspace.write("whole.ll", module.text());
    run_llvm_link(workspace, {"whole.ll", "-S", "-o", "reached.ll"});
    return ir::Module(workspace.read("reached.ll"));
}

Product ClangBackend::compile_reading(const Workspace& workspace, const Job& job,
                                      const Reading& reading) const {
    std::string log;
    ir::Module module = link_units(workspace, job, reading, log);
    const Strings kernels = kernel_names(module);
    if (kernels.empty())
        return {{}, log, {}};
    const BuiltInHeader& header = installed_clang(workspace).header;
    require_defined(module.declared_functions(),
                    [&](std::string_view name) { return header.declares(name); });

    const BuildOptions& options = job.units.front().options;
    Product product = finish(workspace, std::move(module), options);
    product.log.insert(0, log);
    for (Blob& blob : product.blobs) {
        blob.info.options = options.text();
        blob.info.kernels = kernels;
        if (!add_assumptions(blob.info.assumed_macros, reading.assumed))
            throw Unsupported("it uses a feature in the branch for devices that lack it");
    }
    return product;
}

// A literal such as 0.5 is a double, except on a device without doubles, where it is a float. So a text can
// depend on doubles without testing a macro, and even where the compiler folds them all away.
Product ClangBackend::compile_with_and_without_doubles(const Workspace& workspace, const Job& job,
                                                       const Reading& reading) const {
    Product product = compile_reading(workspace, job, reading);
    if (product.blobs.empty())
        return product;
    Product without;
    try {
        without = compile_reading(workspace, job,
                                  {joined(reading.assumed, {"cl_khr_fp64"}), reading.prelude, false});
    } catch (const Error&) {
        // The text declares doubles, so such a device cannot build it from source either.
    }
    if (!without.blobs.empty() && without.blobs.front().bytes == product.blobs.front().bytes)
        return product;
    for (Blob& blob : product.blobs)
        add_assumptions(blob.info.assumed_macros, {"cl_khr_fp64=1"});
    add_blobs(product, without);
    return product;
}

Product ClangBackend::compile(const Job& job) const {
    const BackendContext context = with_complete_llvm(context_, llvm_tools(), tested_releases());
    std::vector<const Tool*> tools = llvm_tools();
    tools.insert(tools.begin(), &clang_tool);
    require_tools(tools, context);
    const Workspace workspace(context);
    if (context_.tools.count(std::string(clang_tool.name)) == 0)
        require_tested(workspace.path_of(clang_tool), installed_clang(workspace).release, tested_releases());
    try {
        return compile_readings(workspace, job);
    } catch (const Rejected& rejected) {
        blame(workspace, rejected.unit, rejected.reading, rejected.build_log());
    }
}

Product ClangBackend::compile_readings(const Workspace& workspace, const Job& job) const {
    const std::vector<Identity> kinds = sample_devices();
    const bool doubles_vary = std::any_of(kinds.begin(), kinds.end(), [](const Identity& kind) {
        return !has_word(kind.extensions, "cl_khr_fp64");
    });
    std::vector<std::exception_ptr> unread;
    const std::vector<Reading> readings = find_readings(
        job.units, kinds,
        [&](const Compilation& unit, const Reading& reading) {
            run_front_end(workspace, unit, reading, {"-E", "-P", "-w", "-o", "input.i"});
            return workspace.read("input.i");
        },
        unread);

    // A text need not compile for every kind of device.
    std::optional<Product> all;
    std::vector<std::pair<const Reading*, std::exception_ptr>> failures;
    for (const Reading& reading : readings) {
        try {
            Product product = doubles_vary && !names_doubles(reading)
                                  ? compile_with_and_without_doubles(workspace, job, reading)
                                  : compile_reading(workspace, job, reading);
            if (all)
                add_blobs(*all, product);
            else
                all = std::move(product);
        } catch (const Error&) {
            failures.emplace_back(&reading, std::current_exception());
        }
    }
    if (!all)
        std::rethrow_exception(failures.front().second);
    for (const auto& [reading, failure] : failures)
        report_mistake(workspace, *reading, failure, *all);
    for (const std::exception_ptr& failure : unread)
        report_mistake(workspace, {}, failure, *all);
    return std::move(*all);
}

// Adds a warning for a reading that failed while others compiled, unless the cause is an #error or a missing
// feature. It is no error even under REQUIRED, since the text may never have been meant for those devices.
void ClangBackend::report_mistake(const Workspace& workspace, const Reading& reading,
                                  const std::exception_ptr& failure, Product& product) const {
    try {
        try {
            std::rethrow_exception(failure);
        } catch (const Rejected& rejected) {
            const auto preprocesses = [&](const Compilation& unit) {
                return try_front_end(workspace, unit, rejected.reading, {"-E", "-o", "input.i"}).succeeded();
            };
            if (!preprocesses(rejected.unit) && preprocesses(without_error_directives(rejected.unit)))
                return;
            blame(workspace, rejected.unit, rejected.reading, rejected.build_log());
        }
    } catch (const Unsupported&) {
        // The devices or the tools lack a feature, which needs no warning here.
    } catch (const Error& error) {
        if (!contains(product.log, error.build_log()))
            product.log += error.build_log();
        product.warnings.push_back(cat({"no blob for ", devices_of(reading), ": ", error.what(),
                                        ". Correct the code for them, or refuse them with an #error"}));
    }
}

} // namespace clembed::generator
