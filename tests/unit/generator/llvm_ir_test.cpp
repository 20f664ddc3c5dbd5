// The reader of LLVM IR, and the changes that several targets or SPIR-V's make with it.
#include "checkout.hpp"
#include "ir_text.hpp"

#include "backends/clang/linkage.hpp"
#include "backends/ir/types.hpp"
#include "backends/spirv/translator_input.hpp"

namespace clembed::test {
namespace {

constexpr std::string_view sample_ir = R"ir(target triple = "spir64"
%"struct.a, b" = type { i8, <3 x i32> }
@table = dso_local addrspace(2) constant i32 1, align 4
@text = private constant [12 x i8] c"@helper; [, \00"
@elsewhere = external addrspace(2) constant i32
define dso_local %"struct.a, b" @helper() {
  switch i32 %0, label %2 [
    i32 1, label %3
  ]
  2:
  %4 = call i32 asm "mov.b32 $0, table; }", "=r"() #1, !srcloc !90
  unreachable
}
define available_externally spir_func i32 @inlined(i32 %0) {
  %2 = call spir_func i32 @replaceable()
}
define weak hidden i32 @replaceable() {
  ret i32 0
}
define protected amdgpu_kernel void @sized(ptr %0) #1 !reqd_work_group_size !9 {
  ret void
}
define dso_local spir_kernel void @"gr\C3\BCn"() {
  ret void
}
define spir_kernel void @__sized_block_invoke_kernel(ptr %0) {
  ret void
}
declare spir_func i64 @_Z13get_global_idj(i32 noundef)
declare void @llvm.trap()
attributes #1 = { memory(argmem: read) "a b"="c" }
!9 = !{i32 16, i32 8, i32 1}
!90 = !{i32 7}
)ir";

} // namespace

BOOST_AUTO_TEST_SUITE(llvm_ir)

BOOST_AUTO_TEST_CASE(a_module_is_written_as_it_was_read) {
    BOOST_CHECK_EQUAL(ir::Module(sample_ir).text(), sample_ir);
    BOOST_CHECK_EQUAL(
        ir::Module(cat({"; a \"comment\n", replace_all(sample_ir, "2:", "2:   ; preds = [%1")})).text(),
        sample_ir);
}

BOOST_AUTO_TEST_CASE(an_operand_has_a_type_attributes_and_a_value) {
    const auto parts = [](std::string_view text) {
        const ir::Operand operand = ir::read_operand(text);
        return cat({operand.type, "|", join(operand.attributes, ","), "|", operand.value});
    };
    BOOST_CHECK_EQUAL(parts("ptr addrspace(4) noundef align 4 @c"), "ptr addrspace(4)|noundef,align,4|@c");
    BOOST_CHECK_EQUAL(parts("<2 x i8> addrspace(1)* %p"), "<2 x i8> addrspace(1)*||%p");
    BOOST_CHECK_EQUAL(parts("ptr nonnull getelementptr inbounds nuw (i8, ptr @c, i64 4)"),
                      "ptr|nonnull|getelementptr inbounds nuw (i8, ptr @c, i64 4)");
    BOOST_CHECK_EQUAL(parts("<2 x i8> splat (i8 1)"), "<2 x i8>||splat (i8 1)");
    BOOST_CHECK_EQUAL(ir::unquoted(R"(!"a\\b\22\0A")"), "a\\b\"\n");
}

BOOST_AUTO_TEST_CASE(types_have_the_layout_of_opencl_c) {
    const ir::Module module(sample_ir);
    for (const auto& [type, size] : {std::pair{"i1", 1U},
                                     {"<3 x half>", 8},
                                     {"%\"struct.a, b\"", 32},
                                     {"<{ i8, ptr addrspace(4) }>", 9},
                                     {"[3 x { double, i8 }]", 48}})
        BOOST_CHECK_EQUAL(ir::layout_of(module, type).size, size);
}

BOOST_AUTO_TEST_CASE(kernels_are_known_by_their_calling_convention) {
    const ir::Module module(sample_ir);
    BOOST_CHECK_EQUAL(join(kernel_names(module), " "), "sized gr\xC3\xBCn");
    BOOST_CHECK_EQUAL(join(module.attached(*module.find_function("sized"), "!reqd_work_group_size"), "|"),
                      "i32 16|i32 8|i32 1");
    BOOST_CHECK_EQUAL(join(module.declared_functions(), " "), "_Z13get_global_idj llvm.trap");
}

BOOST_AUTO_TEST_CASE(only_kernels_and_variables_stay_exported) {
    const std::string kernels = R"(sized "gr\C3\BCn" __sized_block_invoke_kernel)";
    BOOST_CHECK_EQUAL(join(exported_symbols(ir::Module(sample_ir)), " "), "table helper " + kernels);
    const std::string closed = changed_module(make_functions_private, sample_ir);
    BOOST_CHECK_EQUAL(join(exported_symbols(ir::Module(closed)), " "), "table " + kernels);
    BOOST_TEST(mentions(closed, "\ndefine internal i32 @replaceable() {\n"));
}

BOOST_AUTO_TEST_CASE(an_inline_function_gets_a_private_body) {
    BOOST_CHECK_EQUAL(changed_module(keep_inline_bodies, sample_ir),
                      replace_all(sample_ir, "available_externally", "internal"));
}

BOOST_AUTO_TEST_CASE(renaming_spares_kernels_strings_and_what_assembly_names) {
    std::string expected = replace_all(sample_ir, "@helper(", "@__own_f0_helper(");
    expected = replace_all(replace_all(expected, "@inlined", "@__own_f1_inlined"), "@replaceable",
                           "@__own_f2_replaceable");
    BOOST_CHECK_EQUAL(changed_module(rename_own_functions, sample_ir), expected);
    BOOST_CHECK_EQUAL(changed_module(rename_own_variables, sample_ir),
                      replace_all(sample_ir, "@text", "@__own_v0_text"));
}

BOOST_AUTO_TEST_CASE(a_choice_between_vectors_gets_a_vector_condition) {
    BOOST_CHECK_EQUAL(
        changed_body(prepare_for_translator, "%9 = select fast i1 %6, <2 x float> %7, <2 x float> %8"),
        "%condition.0.one = insertelement <2 x i1> undef, i1 %6, i32 0\n"
        "%condition.0.all = shufflevector <2 x i1> %condition.0.one, <2 x i1> undef, <2 x i32> "
        "zeroinitializer\n"
        "%9 = select fast <2 x i1> %condition.0.all, <2 x float> %7, <2 x float> %8\n");
    const char* others = "%1 = select i1 %6, i32 %7, i32 %8\n"
                         "%2 = select <2 x i1> %6, <2 x i32> %7, <2 x i32> %8\n";
    BOOST_CHECK_EQUAL(changed_body(prepare_for_translator, others), others);
}

BOOST_AUTO_TEST_CASE(printf_gets_a_pointer_to_a_character) {
    BOOST_CHECK_EQUAL(changed_body(prepare_for_translator,
                                   "%3 = call i32 @printf(ptr addrspace(2) noundef @.str.1, i32 %2)"),
                      "%format.0 = getelementptr i8, ptr addrspace(2) @.str.1, i64 0\n"
                      "%3 = call i32 @printf(ptr addrspace(2) noundef %format.0, i32 %2)\n");
    const char* other = "%3 = call i32 @printf(i8 addrspace(2)* noundef %1)\n";
    BOOST_CHECK_EQUAL(changed_body(prepare_for_translator, other), other);
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
