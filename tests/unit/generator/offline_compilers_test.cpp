// The parts of the offline targets that run no tool.
#include "checkout.hpp"

#include "backends/clang/readings.hpp"
#include "backends/common/diagnostics.hpp"
#include "backends/intel/ocloc_output.hpp"
#include "backends/spirv/portability.hpp"
#include "core/support/bytes.hpp"

namespace clembed::test {
namespace {

std::string spaced(const Strings& words) {
    return join(words, " ");
}

// "gap: " or "fault: ", and the message.
template <typename Action>
std::string failure_of(Action action) {
    try {
        action();
    } catch (const Unsupported& gap) {
        return cat({"gap: ", gap.what()});
    } catch (const Error& fault) {
        return cat({"fault: ", fault.what()});
    }
    return {};
}

std::string spirv_of(std::initializer_list<std::initializer_list<std::uint32_t>> instructions) {
    Writer out;
    for (const std::uint32_t word : {0x07230203U, 0x00010200U, 0U, 0U, 0U})
        out.fixed(word, 4);
    for (const auto& words : instructions)
        for (const std::uint32_t& word : words)
            out.fixed(&word == words.begin() ? words.size() << 16 | word : word, 4);
    return out.bytes();
}

// A preprocessor for a text with one #if, which holds if the prelude has `definition`.
Preprocess choosing_by(const std::string& definition) {
    return [definition](const Compilation& /*unit*/, const Reading& reading) -> std::string {
        return contains(reading.prelude, definition) ? "yes __clembed_regions __clembed_live_0"
                                                     : "no __clembed_regions";
    };
}

Strings assumptions_of(const char* text, const Preprocess& preprocess) {
    const std::vector<Identity> samples{sample_device({}, "3.0", "cl_khr_fp64"), sample_device({}, "2.0", ""),
                                        sample_device({}, "1.2", "")};
    Strings all;
    std::vector<std::exception_ptr> failures;
    for (const Reading& reading : find_readings({{text, ""}}, samples, preprocess, failures))
        all.push_back(spaced(reading.assumed));
    return all;
}

} // namespace

BOOST_AUTO_TEST_SUITE(readings)

BOOST_AUTO_TEST_CASE(a_text_without_device_macros_has_one_and_is_not_preprocessed) {
    BOOST_TEST(assumptions_of("#if N\n#endif\n", nullptr) == Strings{""});
}

BOOST_AUTO_TEST_CASE(each_meaning_has_one) {
    BOOST_TEST(assumptions_of("#ifdef cl_khr_fp64\n#endif\n", choosing_by("#define cl_khr_fp64 1")) ==
               (Strings{"cl_khr_fp64=1", "cl_khr_fp64"}));
}

BOOST_AUTO_TEST_CASE(versions_with_the_same_code_share_one) {
    BOOST_TEST(assumptions_of("#if __OPENCL_VERSION__ >= 300\n#endif\n", choosing_by("VERSION__ 300")) ==
               (Strings{"__OPENCL_VERSION__=300", "__OPENCL_VERSION__=200 120"}));
}

BOOST_AUTO_TEST_CASE(an_unknown_macro_rules_out_only_the_devices_that_reach_it) {
    const char* text = "#ifdef cl_khr_fp64\nint v = __clang_major__;\n#endif\n";
    BOOST_TEST(assumptions_of(text, choosing_by("#define cl_khr_fp64 1")) == Strings{"cl_khr_fp64"});
    BOOST_TEST(mentions(failure_of([&] { assumptions_of(text, choosing_by("cl_khr_fp64")); }),
                        "gap: it depends on the macro __clang_major__"));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(spirv)

BOOST_AUTO_TEST_CASE(a_module_tells_what_it_declares) {
    const SpirvModule module = read_spirv(spirv_of(
        {{17, 6}, {17, 10}, {15, 6, 1, 'k'}, {71, 2, 41, 'i', 1}, {71, 3, 41, 'e', 0}, {71, 4, 44, 8}}));
    BOOST_CHECK_EQUAL(module.version, "1.2");
    BOOST_TEST(module.capabilities == (std::vector<std::uint32_t>{6, 10}));
    BOOST_CHECK_EQUAL(spaced(joined(joined(module.kernels, module.imports), module.exports)), "k i e");
}

BOOST_AUTO_TEST_CASE(other_bytes_are_refused) {
    BOOST_TEST(mentions(error_of([] { read_spirv(std::string(40, 'x')); }), "not SPIR-V"));
    const std::string whole = spirv_of({{15, 6, 1, 'k'}});
    for (std::size_t lost = 1; lost < 16; ++lost)
        BOOST_TEST(!error_of([&] { read_spirv(whole.substr(0, whole.size() - lost)); }).empty());
}

BOOST_AUTO_TEST_CASE(capabilities_become_device_macros) {
    BOOST_CHECK_EQUAL(spaced(needed_macros(read_spirv(spirv_of({{17, 6}, {17, 10}, {17, 13}, {17, 20}})))),
                      "__IMAGE_SUPPORT__=1 cl_khr_fp64=1");
    BOOST_TEST(mentions(failure_of([] {
                            needed_macros(read_spirv(spirv_of({{17, 5568}})));
                        }),
                        "gap: it needs the SPIR-V capability 5568"));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(compiler_diagnostics)

BOOST_AUTO_TEST_CASE(an_undefined_function_is_a_fault_unless_it_is_built_in) {
    const Strings built_in{"llvm.trap", "_Z11read_imagef14ocl_image2d_ro", "__translate_sampler_initializer"};
    const IsBuiltIn known = [](std::string_view name) { return has_word("read_imagef min", name); };
    BOOST_CHECK_EQUAL(failure_of([&] {
                          require_defined(joined(built_in, {"printf", "_Z9intel_newi"}), known);
                      }),
                      "");
    BOOST_CHECK_EQUAL(
        failure_of([&] {
            require_defined(joined(built_in, {"_Z4minef", "blur", "_Z9get_valuei", "min"}), known);
        }),
        "fault: declared and called, but not defined: blur, get_value, min, mine");
    BOOST_TEST(mentions(failure_of([&] { require_built_ins(built_in, "ROCm"); }),
                        "gap: ROCm lacks these built-in functions: read_imagef, samplers."));
    BOOST_CHECK_EQUAL(failure_of([] { require_built_ins({"llvm.trap"}, "ROCm"); }), "");
}

BOOST_AUTO_TEST_CASE(a_rejection_is_judged_by_what_else_compiles_and_never_by_its_log) {
    const auto judged = [](const char* log, const TryCompile& try_compile) {
        return failure_of([&] { reject_text("cc", {"int arm_length = half_x;", ""}, log, try_compile); });
    };
    const TryCompile only_probes = [](const Compilation& unit) {
        return contains(unit.text, "arm_length") ? std::optional<std::string>("") : std::nullopt;
    };
    BOOST_CHECK_EQUAL(judged("error: unknown argument: no support for cl_khr_fp16", only_probes),
                      "fault: cc rejected it");
    BOOST_CHECK_EQUAL(
        judged("error: expected ';'", [](const Compilation&) { return "cc: error: no gfx1\n"; }),
        "gap: cc cannot compile for this target: no gfx1");
}

BOOST_AUTO_TEST_CASE(only_warnings_are_kept_of_a_log) {
    const std::string warnings = "a.cl:1:2: warning: new style\n    1 | #warning\n      |  ^\n"
                                 "a.cl:2:1: warning: old style\nint x = 1;\n^~~\n"
                                 "a.h:1:1: note: from here\n"
                                 "ptxas warning : too many registers\n";
    const std::string progress = "Compilation done\nremark: <unknown>:0:0: 9 instructions\n  in detail\n"
                                 "Kernel \"warning\" was not vectorized\n";
    BOOST_CHECK_EQUAL(warnings_in(progress + warnings + progress), warnings);
    BOOST_CHECK_EQUAL(warnings_in(progress), "");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(ocloc)

BOOST_AUTO_TEST_CASE(progress_is_left_out) {
    BOOST_CHECK_EQUAL(
        without_progress("1:1:1: error: no\n\nBuild failed with error code: -11\nCommand was: x\n"),
        "1:1:1: error: no\n");
}

BOOST_AUTO_TEST_CASE(the_kernels_of_a_probe_tell_the_macros) {
    BOOST_CHECK_EQUAL(macro_probe({"cl_khr_fp16"}),
                      "#ifdef cl_khr_fp16\nkernel void has_cl_khr_fp16(void) {}\n#endif\n");
    Identity device;
    add_probed_macros(device, {"has_cl_khr_fp16", "has___IMAGE_SUPPORT__", "has___opencl_c_pipes"});
    BOOST_CHECK_EQUAL(trim(device.extensions), "cl_khr_fp16");
    BOOST_CHECK_EQUAL(trim(device.features), "images __opencl_c_pipes");
}

BOOST_AUTO_TEST_CASE(modules_are_read_together) {
    const std::vector<SpirvModule> modules{{"1.2", {}, {"k", "__k_block_invoke_kernel"}, {"f", "g"}, {}},
                                           {"1.2", {}, {"j"}, {}, {"f"}}};
    BOOST_CHECK_EQUAL(spaced(host_kernels(modules)), "k j");
    BOOST_CHECK_EQUAL(spaced(unresolved_imports(modules)), "g");
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
