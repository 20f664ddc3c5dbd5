#include "ir_text.hpp"

#include "backends/nvidia/clang/back_end_faults.hpp"
#include "backends/nvidia/clang/built_ins.hpp"
#include "backends/nvidia/clang/opaque_arguments.hpp"
#include "backends/nvidia/clang/printf.hpp"
#include "backends/nvidia/clang/program_ir.hpp"
#include "backends/nvidia/clang/ptxas_faults.hpp"

#include <boost/test/unit_test.hpp>

namespace clembed::generator {

BOOST_AUTO_TEST_SUITE(nvidia_clang)

using test::changed_body;
using test::changed_module;

BOOST_AUTO_TEST_CASE(only_the_called_built_ins_are_asked_for) {
    const ir::Module program("declare float @_Z3sinf(float)\n"
                             "declare <4 x float> @_Z3sinDv4_f(<4 x float>)\n"
                             "declare float @llvm.fmuladd.f32(float, float, float)\n"
                             "define float @_Z3cosf(float %x) {\nret float %x\n}\n");
    BOOST_TEST(built_in_macros(program, float_rules({"-cl-mad-enable"}), false) == "#define NEEDS_sin 1\n");
    BOOST_TEST(built_in_macros({}, float_rules({"-cl-denorms-are-zero"}), true) ==
               "#define FLUSH 1\n#define LIBDEVICE 1\n");
    BOOST_TEST(built_in_macros({}, float_rules({"-cl-unsafe-math-optimizations"}), false) ==
               "#define FLUSH 1\n#define RELAXED 1\n");
}

BOOST_AUTO_TEST_CASE(only_intrinsics_with_a_replacement_are_renamed) {
    BOOST_TEST(
        changed_module(replace_intrinsics,
                       "declare float @llvm.nvvm.round.f(float)\ndeclare float @llvm.nvvm.fabs.f(float)\n") ==
        "declare float @__clembed.round.f(float)\ndeclare float @llvm.nvvm.fabs.f(float)\n");
}

BOOST_AUTO_TEST_CASE(functions_stay_convergent) {
    const auto module_with = [](std::string_view attributes) {
        return cat({"define void @f() #1 {\n  call void asm \"\", \"\"() ", attributes,
                    "\n  call void @g() #1\n}\nattributes #1 = { convergent nounwind }\n"});
    };
    BOOST_TEST(changed_module(make_assembly_movable, module_with("#1")) == module_with("nounwind"));
}

BOOST_AUTO_TEST_CASE(a_pragma_shows_as_a_product_without_its_flag) {
    BOOST_TEST(limits_contraction(test::module_of_body("%3 = fmul float %1, %2\n")));
    BOOST_TEST(!limits_contraction(
        test::module_of_body("%3 = fmul contract float %1, %2\n%4 = fadd fast float %3, %2\n")));
    BOOST_TEST(!limits_contraction(ir::Module("@.str = constant [9 x i8] c\" = fmul \\00\"\n")));
}

BOOST_AUTO_TEST_CASE(reassociation_goes_and_strings_stay) {
    const std::string literal = "@.str = constant [7 x i8] c\" fast \\00\"\n";
    BOOST_TEST(changed_module(forbid_reassociation, literal) == literal);
    BOOST_TEST(changed_body(forbid_reassociation,
                            "%3 = fadd fast float %1, %2\n%4 = fmul reassoc nsz float %3, %2\n") ==
               "%3 = fadd nnan ninf nsz arcp contract afn float %1, %2\n%4 = fmul nsz float %3, %2\n");
}

BOOST_AUTO_TEST_CASE(noinline_stays_unless_ptx_needs_it_gone) {
    const auto is_inlined = [](std::string_view header, std::string_view access) {
        const std::string text =
            cat({"define ", header, " {\nret void\n}\n",
                 "define spir_kernel void @k() !kernel_arg_access_qual !1 {\n",
                 "call void @f()\n}\nattributes #0 = { noinline }\n!1 = !{!\"", access, "\"}"});
        return contains(changed_module(inline_like_the_driver, text), "@f() alwaysinline");
    };
    BOOST_TEST(!is_inlined("void @f() #0", "none"));
    BOOST_TEST(is_inlined("void @f() #0", "write_only"));
    BOOST_TEST(is_inlined("spir_kernel void @f() #0", "none"));
    BOOST_TEST(is_inlined("void @f() #0 !kernel_arg_access_qual !1", "none"));
}

BOOST_AUTO_TEST_CASE(small_fills_and_copies_become_stores) {
    BOOST_TEST(changed_body(store_whole_elements,
                            "call void @llvm.memset.p0.i64(ptr noundef align 16 dereferenceable(32) %5, "
                            "i8 0, i64 32, i1 false), !tbaa !3\n") ==
               "store [2 x <4 x i32>] zeroinitializer, ptr %5, align 16\n");
    const std::string from =
        "addrspacecast (ptr addrspace(3) getelementptr inbounds (i8, ptr addrspace(3) @c, i64 4) to ptr)";
    BOOST_TEST(
        changed_body(store_whole_elements, "call void @llvm.memcpy.p0.p0.i64(ptr align 8 %7, ptr align 4 " +
                                               from + ", i64 12, i1 false)\n") ==
        "%copied.0 = load [3 x i32], ptr " + from +
            ", align 4\nstore [3 x i32] %copied.0, ptr %7, align 4\n");
    for (const char* operands :
         {"ptr align 4 %5, i8 1, i64 12, i1 false", "ptr align 4 %5, i8 0, i64 %9, i1 false",
          "ptr align 4 %5, i8 0, i64 14, i1 false", "ptr align 4 %5, i8 0, i64 260, i1 false",
          "ptr align 4 %5, i8 0, i64 12, i1 true", "ptr %5, i8 0, i64 12, i1 false"}) {
        const std::string line = cat({"call void @llvm.memset.p0.i64(", operands, ")\n"});
        BOOST_TEST(changed_body(store_whole_elements, line) == line);
    }
}

BOOST_AUTO_TEST_CASE(printf_of_a_vector_is_a_gap) {
    BOOST_CHECK_THROW(
        changed_body(call_vprintf, "%1 = call i32 (ptr addrspace(4), ...) @printf(<2 x i32> %0)\n"),
        Unsupported);
}

// tests/projects/offline/known_faults.txt runs these on a GPU. Here, each construct must only be gone.
BOOST_AUTO_TEST_CASE(the_back_end_sees_none_of_the_constructs_that_it_gets_wrong) {
    for (const auto& [code, construct] : {
             std::pair{"%2 = call i64 @llvm.fshl.i64(i64 %0, i64 %0, i64 %1)", "@llvm.fshl.i64("},
             {"%2 = shl <2 x i64> %0, %1", "= shl "},
             {"%2 = icmp ugt <4 x i8> %0, %1", "ugt <4 x i8>"},
             {"%1 = and i32 %0, -65536\n%2 = ashr i32 %1, 20", "ashr i32 %1"},
             {"%1 = shl nsw i32 %0, 31", "nsw"},
             {"%1 = add nuw nsw i64 %0, 1\n%2 = trunc i64 %1 to i8", "nsw"},
             {"%1 = sitofp i1 %0 to float", "sitofp"},
             {"%1 = fptosi float %0 to i1", "to i1"},
             {"%1 = fpext <8 x half> %0 to <8 x float>", "fpext <"},
             {"%1 = load <16 x i8>, ptr %0, align 1", "load <"},
             {"%1 = load <16 x i64>, ptr %0, align 128\nstore <16 x i64> %1, ptr %p, align 128",
              "%1, ptr %p"},
             {"%1 = bitcast float %0 to i32\n%2 = xor i32 %1, -2147483648", "xor i32 %1"},
             {"%1 = call <2 x i8> @g(<2 x i8> %0)", "@g(<2 x i8>"},
             {"call void @g(ptr byval([4 x i32]) align 4 %0)", "byval"},
         }) {
        BOOST_TEST(contains(code, construct), code);
        BOOST_TEST(!contains(changed_body(avoid_back_end_faults, code), construct), code);
    }
    BOOST_TEST(contains(changed_body(avoid_back_end_faults, "unreachable"), "exit;"));
}

BOOST_AUTO_TEST_CASE(a_kernel_takes_a_narrow_vector_as_its_bytes) {
    BOOST_TEST(starts_with(changed_module(avoid_back_end_faults, "define ptx_kernel void @k(<3 x i8> %0) {\n"
                                                                 "store <3 x i8> %0, ptr @v\n}\n"),
                           "define ptx_kernel void @k(ptr byval([1 x i32]) align 4 %0) {\n"
                           "  %argument.0 = load <3 x i8>, ptr %0, align 4\n"
                           "  store <3 x i8> %argument.0, ptr @v\n}\n"));
}

BOOST_AUTO_TEST_CASE(a_constant_vector_of_three_gets_a_fourth_lane) {
    BOOST_TEST(contains(
        changed_module(avoid_back_end_faults,
                       "%S = type <{ <3 x i8>, i8 }>\n@t = constant [2 x %S] [%S zeroinitializer, "
                       "%S <{ <3 x i8> <i8 1, i8 2, i8 3>, i8 4 }>], align 1\n"),
        "@t = constant [2 x <{ <4 x i8>, i8 }>] [<{ <4 x i8>, i8 }> zeroinitializer, <{ <4 x i8>, i8 }> "
        "<{<4 x i8> <i8 1, i8 2, i8 3, i8 zeroinitializer>, i8 4}>], align 1\n"));
}

BOOST_AUTO_TEST_CASE(a_short_is_negated_in_32_bits) {
    BOOST_TEST(avoid_ptxas_faults("\tneg.s16 \t%rs2, %rs1;\n\tadd.s16 \t%rs3, %rs2, 1;\n") ==
               "\t{ .reg .s32 %wide<3>; cvt.s32.s16 %wide1, %rs1; neg.s32 %wide0, %wide1; cvt.u16.u32 %rs2, "
               "%wide0; }\n"
               "\tadd.s16 \t%rs3, %rs2, 1;\n");
}

BOOST_AUTO_TEST_CASE(a_register_is_cut_to_size_before_a_narrow_store) {
    BOOST_TEST(avoid_ptxas_faults("\tst.global.v2.b8 \t[%rd1+2], {%r7, 0};\n") ==
               "\t{ .reg .u32 %cut<2>; cvt.u8.u32 %cut0, %r7;\tst.global.v2.b8 \t[%rd1+2], {%cut0, 0}; }\n");
    for (const std::string line : {"\tst.global.b32 \t[%rd1], %r7;\n", "\tst.f64 \t[%rd1], %fd7;\n"})
        BOOST_TEST(avoid_ptxas_faults(line) == line);
}

BOOST_AUTO_TEST_CASE(a_constant_is_loaded_through_a_register) {
    BOOST_TEST(avoid_ptxas_faults("\tld.const.u64 \t%rd2, [table+8];\n") ==
               "\t{ .reg .b64 %address; mov.u64 %address, table;\tld.const.u64 \t%rd2, [%address+8]; }\n");
    BOOST_TEST(avoid_ptxas_faults("\tld.const.u64 \t%rd2, [%rd1];\n") == "\tld.const.u64 \t%rd2, [%rd1];\n");
}

BOOST_AUTO_TEST_CASE(arguments_are_typed_by_their_metadata) {
    const OpaqueArguments found = opaque_arguments(
        kernel_facts(ir::Module("define spir_kernel void @k(ptr %0) #0 !kernel_arg_access_qual !1 "
                                "!kernel_arg_base_type !10 {\nret void\n}\n"
                                "define spir_kernel void @empty() #0 !kernel_arg_access_qual !2 "
                                "!kernel_arg_base_type !2 {\nret void\n}\n"
                                "!1 = !{!\"none\", !\"read_only\", !\"write_only\", !\"none\"}\n!2 = !{}\n"
                                "!10 = !{!\"float*\", !\"image2d_t\", !\"image3d_t\", !\"sampler_t\"}\n")));
    const OpaqueArguments expected{
        {"k_param_1", ".texref"}, {"k_param_2", ".surfref"}, {"k_param_3", ".samplerref"}};
    BOOST_TEST((found == expected));
}

BOOST_AUTO_TEST_CASE(sizes_attributes_and_names_reach_the_ptx) {
    const std::vector<KernelFacts> kernels = kernel_facts(ir::Module(
        "define spir_kernel void @k(i32 %0) !kernel_arg_addr_space !1 !kernel_arg_name !2 !vec_type_hint !3 "
        "!reqd_work_group_size !4 {\nret void\n}\n"
        "!1 = !{i32 0, i32 3}\n!2 = !{!\"n\", !\"tile\"}\n!3 = !{<8 x i16> undef, i32 0}\n"
        "!4 = !{i32 8, i32 4, i32 1}\n"));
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
