#include "targets/nvidia/clang/built_ins.hpp"
#include "targets/nvidia/clang/opaque_arguments.hpp"
#include "targets/nvidia/clang/printf.hpp"
#include "targets/nvidia/clang/program_ir.hpp"

#include <boost/test/unit_test.hpp>

namespace clembed::generator {

BOOST_AUTO_TEST_SUITE(nvidia_clang)

BOOST_AUTO_TEST_CASE(only_the_called_built_ins_are_asked_for) {
    const std::string_view ir = "declare float @_Z3sinf(float)\n"
                                "declare <4 x float> @_Z3sinDv4_f(<4 x float>)\n"
                                "declare float @llvm.fmuladd.f32(float, float, float)\n"
                                "define float @_Z3cosf(float %x) {\n";
    BOOST_TEST(built_in_macros(ir, float_rules({"-cl-mad-enable"}), false) == "#define NEEDS_sin 1\n");
    BOOST_TEST(built_in_macros("", float_rules({"-cl-denorms-are-zero"}), true) ==
               "#define FLUSH 1\n#define LIBDEVICE 1\n");
    BOOST_TEST(built_in_macros("", float_rules({"-cl-unsafe-math-optimizations"}), false) ==
               "#define FLUSH 1\n#define RELAXED 1\n");
}

BOOST_AUTO_TEST_CASE(only_intrinsics_with_a_stand_in_are_renamed) {
    BOOST_TEST(
        with_stand_ins("declare float @llvm.nvvm.round.f(float)\ndeclare float @llvm.nvvm.fabs.f(float)\n") ==
        "declare float @__clembed.round.f(float)\ndeclare float @llvm.nvvm.fabs.f(float)\n");
}

BOOST_AUTO_TEST_CASE(functions_stay_convergent) {
    const std::string of_function = "attributes #0 = { convergent nounwind \"frame-pointer\"=\"all\" }\n";
    BOOST_TEST(with_movable_assembly(of_function + "attributes #1 = { convergent nounwind readnone }\n") ==
               of_function + "attributes #1 = { nounwind readnone }\n");
}

BOOST_AUTO_TEST_CASE(a_pragma_shows_as_a_product_without_its_flag) {
    BOOST_TEST(limits_contraction("  %3 = fmul float %1, %2\n"));
    BOOST_TEST(!limits_contraction("  %3 = fmul contract float %1, %2\n  %4 = fadd fast float %3, %2\n"));
    BOOST_TEST(!limits_contraction("@.str = constant [9 x i8] c\" = fmul \\00\"\n"));
}

BOOST_AUTO_TEST_CASE(reassociation_goes_and_strings_stay) {
    const std::string literal = "@.str = constant [7 x i8] c\" fast \\00\"\n";
    BOOST_TEST(
        without_reassociation(literal +
                              "  %3 = fadd fast float %1, %2\n  %4 = fmul reassoc nsz float %3, %2\n") ==
        literal + "  %3 = fadd nnan ninf nsz arcp contract afn float %1, %2\n  %4 = fmul nsz float %3, %2\n");
}

BOOST_AUTO_TEST_CASE(noinline_stays_unless_ptx_needs_it_gone) {
    const std::string attributes = "attributes #0 = { noinline nounwind }\n";
    BOOST_TEST(with_inlinable_calls(attributes) == attributes);
    for (const char* need : {"  call spir_kernel void @k()\n", "!1 = !{!\"write_only\"}\n"})
        BOOST_TEST(!contains(with_inlinable_calls(need + attributes), "noinline"));
}

BOOST_AUTO_TEST_CASE(small_private_fills_and_copies_become_stores) {
    BOOST_TEST(
        with_element_stores("  call void @llvm.memset.p0.i64(ptr noundef align 16 dereferenceable(32) %5, "
                            "i8 0, i64 32, i1 false), !tbaa !3\n") ==
        "  store [2 x <4 x i32>] zeroinitializer, ptr %5, align 16\n");
    BOOST_TEST(with_element_stores(
                   "  call void @llvm.memcpy.p0.p4.i64(ptr align 8 %7, ptr addrspace(4) align 4 @c, "
                   "i64 12, i1 false)\n") == "  %copied.1 = load [3 x i32], ptr addrspace(4) @c, align 4\n"
                                             "  store [3 x i32] %copied.1, ptr %7, align 4\n");
    for (const char* operands :
         {"ptr align 4 %5, i8 1, i64 12, i1 false", "ptr align 4 %5, i8 0, i64 %9, i1 false",
          "ptr align 4 %5, i8 0, i64 14, i1 false", "ptr align 4 %5, i8 0, i64 260, i1 false",
          "ptr align 4 %5, i8 0, i64 12, i1 true", "ptr %5, i8 0, i64 12, i1 false"}) {
        const std::string line = cat({"  call void @llvm.memset.p0.i64(", operands, ")\n"});
        BOOST_TEST(with_element_stores(line) == line);
    }
}

BOOST_AUTO_TEST_CASE(printf_of_a_vector_is_a_gap) {
    BOOST_CHECK_THROW(with_vprintf("  %1 = call i32 (ptr addrspace(4), ...) @printf(<2 x i32> %0)\n"),
                      Unsupported);
}

BOOST_AUTO_TEST_CASE(arguments_are_typed_by_their_metadata) {
    const OpaqueArguments found = opaque_arguments(kernel_facts(
        "define spir_kernel void @k(ptr %0) #0 !kernel_arg_access_qual !1 !kernel_arg_base_type !10 {\n}\n"
        "define spir_kernel void @empty() #0 !kernel_arg_access_qual !2 !kernel_arg_base_type !2 {\n}\n"
        "!1 = !{!\"none\", !\"read_only\", !\"write_only\", !\"none\"}\n!2 = !{}\n"
        "!10 = !{!\"float*\", !\"image2d_t\", !\"image3d_t\", !\"sampler_t\"}\n"));
    const OpaqueArguments expected{
        {"k_param_1", ".texref"}, {"k_param_2", ".surfref"}, {"k_param_3", ".samplerref"}};
    BOOST_TEST((found == expected));
}

BOOST_AUTO_TEST_CASE(sizes_attributes_and_names_reach_the_ptx) {
    const std::vector<KernelFacts> kernels = kernel_facts(
        "define spir_kernel void @k(i32 %0) !kernel_arg_addr_space !1 !kernel_arg_name !2 !vec_type_hint !3 "
        "!reqd_work_group_size !4 {\n}\n"
        "!1 = !{i32 0, i32 3}\n!2 = !{!\"n\", !\"tile\"}\n!3 = !{<8 x i16> undef, i32 0}\n"
        "!4 = !{i32 8, i32 4, i32 1}\n");
    const std::string ptx = replace_all(with_kernel_facts(".entry k()\n{\n}\n", kernels), "\n\t", " ");
    for (const char* part :
         {".entry k()\n.reqntid 8,4,1\n{", R"("cl_kernel_arg_addr_space", "unknown", "local")",
          R"(.metadata 4 { "cl_kernel_arg_name", "n", "tile")",
          R"("cl_kernel_arg_info", "k", .b32 2, .metadata_index 0, )",
          "\"k\", \"vec_type_hint(ushort8) reqd_work_group_size(8,4,1)\""})
        BOOST_TEST(contains(ptx, part), part);
    BOOST_TEST(with_kernel_facts(".entry k()\n{\n}\n", {KernelFacts()}) == ".entry k()\n{\n}\n");
}

BOOST_AUTO_TEST_CASE(samplers_have_the_modes_of_their_bits) {
    BOOST_TEST(sampler_declaration(0x14) ==
               ".global .samplerref __clembed_sampler_20 = { addr_mode_0 = clamp_to_border, addr_mode_1 = "
               "clamp_to_border, addr_mode_2 = clamp_to_border, filter_mode = nearest, "
               "force_unnormalized_coords = 1 };\n");
    BOOST_TEST(ends_with(sampler_declaration(0x29), "addr_mode_2 = mirror, filter_mode = linear };\n"));
    BOOST_CHECK_THROW(sampler_declaration(0), Unsupported);
}

// %rd1 and %rd2 each hold one handle, and %rd10 either of two.
BOOST_AUTO_TEST_CASE(instructions_name_the_handles_that_are_known) {
    const std::string ptx = with_opaque_types(".address_size 64\n"
                                              ".entry k(\n"
                                              "\t.param .u64 .ptr .global .align 1 k_param_1,\n"
                                              "\t.param .u64 .ptr .global .align 4 k_param_10\n"
                                              ")\n{\n"
                                              "\tld.param.u64 \t%rd1, [k_param_1];\n"
                                              "\tmov.u64 %rd2, __clembed_sampler_18;\n"
                                              "\tmov.u64 %rd10, __clembed_sampler_18;\n"
                                              "\tmov.u64 \t%rd10, %rd3;\n"
                                              "\ttxq.width.b32 %r1, [%rd1];\n"
                                              "\ttex.1d.v4.f32.s32 {%f1}, [%rd1, %rd2, {%r1}];\n"
                                              "\ttex.1d.v4.f32.s32 {%f2}, [%rd1, %rd10, {%r1}];\n"
                                              "}\n"
                                              ".func f()\n{\n\ttxq.height.b32 %r1, [%rd1];\n}\n",
                                              {{"k_param_1", ".texref"}});
    BOOST_TEST(starts_with(ptx, ".address_size 64\n" + sampler_declaration(18) + ".entry"));
    for (const char* line :
         {"\t.param .texref k_param_1,\n", ".align 4 k_param_10\n", "\tmov.u64 %rd1, k_param_1;\n",
          "txq.width.b32 %r1, [k_param_1];", "{%f1}, [k_param_1, __clembed_sampler_18, {%r1}]",
          "{%f2}, [k_param_1, %rd10, {%r1}]", "txq.height.b32 %r1, [%rd1];"})
        BOOST_TEST(contains(ptx, line), line);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::generator
