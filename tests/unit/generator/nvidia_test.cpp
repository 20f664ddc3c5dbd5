#include "checkout.hpp"

#include "backends/nvidia/assembler.hpp"
#include "backends/nvidia/driver_cache.hpp"
#include "backends/nvidia/ptx/options.hpp"
#include "backends/nvidia/ptx/ptx.hpp"
#include "core/support/bytes.hpp"
#include "core/vendors/nvidia.hpp"

namespace clembed::test {
namespace {

constexpr std::string_view sample_ptx = "// .target none\n.version 9.0\n.target sm_90, texmode_independent\n";

// It knows sm_75 to sm_90. The instruction `redux` needs sm_80 and version 7.0. A cubin is its text's header.
AssemblerRun model_assembler(const std::string& ptx, std::uint32_t capability, Effort effort) {
    const std::uint32_t target = nvidia_architecture(ptx_directive(ptx, ".target")).generation;
    const std::uint32_t version = release_number(ptx_directive(ptx, ".version"));
    if (capability < 75 || capability > 90 || target > capability || (target >= 80 && version < 700))
        return {Verdict::refused, "bad target"};
    if (contains(ptx, "redux") && target < 80)
        return {Verdict::refused, "redux"};
    return {Verdict::accepted, "",
            effort == Effort::check ? std::nullopt
                                    : std::optional(cat({decimal(target), " ", decimal(version)}))};
}

std::string assembled(std::string_view code, const std::vector<std::uint32_t>& targets) {
    AssemblyOrder order{cat({sample_ptx, code}), {}, targets};
    for (const std::uint32_t capability : {61U, 75U, 86U})
        order.gpus.push_back({capability, Effort::make_cubin});
    const Assembly assembly = assemble_ptx(order, 1209, model_assembler);
    std::string text;
    for (const AssemblerRun& gpu : assembly.gpus)
        text += (gpu.verdict == Verdict::unknown_gpu ? "unknown" : gpu.cubin.value_or(gpu.messages)) + ", ";
    return cat({text, "PTX ", decimal(assembly.ptx_target), " ", decimal(assembly.ptx_version)});
}

} // namespace

BOOST_AUTO_TEST_SUITE(nvidia)

BOOST_AUTO_TEST_CASE(a_ptx_directive_starts_its_line) {
    const char* ptx = "// .version 1.0\r\n.version 8.7\r\n\t.target sm_90a, texmode_independent\r\n";
    BOOST_CHECK_EQUAL(ptx_directive(ptx, ".version"), "8.7");
    BOOST_CHECK_EQUAL(ptx_directive(ptx, ".target"), "sm_90a");
    BOOST_CHECK_EQUAL(ptx_directive(ptx, ".address_size"), "");
}

BOOST_AUTO_TEST_CASE(retargeting_changes_only_the_header) {
    const std::string ptx = cat({sample_ptx, "ld.u32 sm_90;\n", std::string(1, '\0')});
    BOOST_CHECK_EQUAL(with_ptx_version(with_ptx_target(ptx, 120), 87),
                      "// .target none\n.version 8.7\n.target sm_120, texmode_independent\nld.u32 sm_90;\n");
    BOOST_CHECK_EQUAL(with_ptx_target("no header", 50), "no header");
}

BOOST_AUTO_TEST_CASE(a_hint_goes_with_the_version_that_knows_it) {
    const char* ptx = ".version 9.0\n.pragma \"used_bytes_mask 15\";\n.pragma \"nounroll\";\n";
    BOOST_TEST(contains(with_ptx_version(ptx, 83), "used_bytes_mask"));
    BOOST_CHECK_EQUAL(with_ptx_version(ptx, 82), ".version 8.2\n\n.pragma \"nounroll\";\n");
}

BOOST_AUTO_TEST_CASE(each_cubin_has_its_own_target_and_the_ptx_the_lowest) {
    BOOST_CHECK_EQUAL(assembled("", {50, 75, 86}), "unknown, 75 808, 86 808, PTX 50 60");
    BOOST_CHECK_EQUAL(assembled("redux", {50, 75, 80, 86}), "unknown, redux, 86 808, PTX 80 70");
    BOOST_CHECK_EQUAL(assembled("redux", {50, 75, 90}), "unknown, redux, 86 808, PTX 0 0");
}

BOOST_AUTO_TEST_CASE(ptx_versions_follow_cuda_releases) {
    BOOST_CHECK_EQUAL(cuda_release_for_ptx("7.8"), 1108U);
    BOOST_CHECK_EQUAL(cuda_release_for_ptx("8.5"), 1205U);
    BOOST_CHECK_EQUAL(cuda_release_for_ptx("8.8"), 1209U);
    BOOST_CHECK_EQUAL(cuda_release_for_ptx("9.0"), 1300U);
    BOOST_CHECK_EQUAL(release_text(release_number("12.9, V12.9.86")), "12.9");
}

BOOST_AUTO_TEST_CASE(all_is_the_desktop_gpus_that_ptxas_lists) {
    const char* help =
        "PTX for .target sm_XY: 'compute_60','lto_61','sm_100','sm_100a',\n  'sm_101','sm_130',"
        "'sm_35','sm_52','sm_53'.\n Default value:  'sm_52'.";
    BOOST_TEST(capabilities_in_help(help) == (std::vector<std::uint32_t>{52, 100, 130}));
}

BOOST_AUTO_TEST_CASE(atomics_and_volatile_memory_can_spin) {
    BOOST_TEST(can_spin("atom.global.cas.b32 %r1, [%rd1], 0, 1;"));
    BOOST_TEST(can_spin("ld.volatile.shared.u32 %r1, [%rd1];"));
    BOOST_TEST(!can_spin("ld.shared.u32 %r1, [%rd1]; bar.sync 0;"));
    BOOST_TEST((!is_safe_on_later_gpus("atom.", 61) && is_safe_on_later_gpus("atom.", 70)));
    BOOST_TEST(is_safe_on_later_gpus("bar.sync 0;", 50));
}

BOOST_AUTO_TEST_CASE(converting_halfs_is_not_computing_with_them) {
    BOOST_TEST(computes_with_halfs("\tfma.rn.f16x2 %r1, %r2, %r3, %r4;"));
    BOOST_TEST(computes_with_halfs("\t{add.f16 %rs1, %rs2, %rs3;}"));
    BOOST_TEST(!computes_with_halfs("\t.reg .f16 %h;\n\tcvt.rn.f16.f32 %h, %f1;\n\tadd.f32 %f1, %f1, %f2;"));
}

BOOST_AUTO_TEST_CASE(only_a_whole_executable_of_the_same_text_is_taken_from_the_cache) {
    const auto elf = [](std::uint64_t type) {
        Writer out;
        out.raw("\177ELF\2\1").raw(std::string(10, '\0')).fixed(type, 8).fixed(0, 8);
        out.fixed(74, 8).fixed(64, 8).fixed(0, 6).fixed(56, 2).fixed(2, 2).fixed(5, 2).fixed(2, 4);
        return out.raw(std::string(10 + 2 * 56, 'x')).bytes();
    };
    const std::string start = cat({"header", sample_ptx, " --options"});
    const std::string entry = start + elf(2);
    BOOST_TEST((cubin_in_entry(entry, sample_ptx) == elf(2)));
    BOOST_TEST(!cubin_in_entry(entry, ".version 8.0"));
    BOOST_TEST(!cubin_in_entry(entry + "more", sample_ptx));
    BOOST_TEST(!cubin_in_entry(start + elf(1), sample_ptx));
    for (std::size_t size = 0; size < entry.size(); ++size)
        BOOST_TEST(!cubin_in_entry(entry.substr(0, size), sample_ptx));
    BOOST_TEST(!cubin_in_cache("absent", sample_ptx));
}

BOOST_AUTO_TEST_CASE(only_the_warning_that_every_kernel_gets_is_dropped) {
    const std::string routine = "(): Warning: Function f is a kernel, so overriding noinline attribute. "
                                "The function may be inlined when called.\n";
    BOOST_CHECK_EQUAL(without_routine_warnings(routine + routine + "\n"), "");
    BOOST_CHECK_EQUAL(without_routine_warnings("a.cl:1:2: warning: x\n" + routine), "a.cl:1:2: warning: x");
}

BOOST_AUTO_TEST_CASE(options_that_do_not_show_in_ptx_reach_the_assembler) {
    const auto read = [](const char* options) { return read_nvidia_options(split_arguments(options)); };
    const auto for_ptxas = [&](const char* options) {
        return join(ptxas_arguments(read(options), 1209), " ");
    };
    const std::string always = "--reserve-null-pointer --position-independent-code=false";
    BOOST_CHECK_EQUAL(for_ptxas("-cl-mad-enable -cl-nv-verbose"), always);
    const char* tuned = "-cl-nv-maxrregcount=32 -cl-nv-opt-level 2 -w -nv-line-info";
    BOOST_CHECK_EQUAL(for_ptxas(tuned), always + " --maxrregcount=32 --opt-level=2 --generate-line-info");
    BOOST_CHECK_EQUAL(join(read(tuned).portable, " "), "-w");
    BOOST_CHECK_EQUAL(for_ptxas("-cl-opt-disable"), always + " --opt-level=0");
    const Assembler ptxas{"ptxas 12.9", 1209, {}};
    BOOST_TEST(mentions(ptxas.why_cubin_is_unsafe("", "-cl-nv-unknown").value_or(""), "-cl-nv-unknown"));
    BOOST_TEST(!ptxas.why_cubin_is_unsafe("", tuned));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
