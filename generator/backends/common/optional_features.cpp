#include "backends/common/optional_features.hpp"

#include "core/model/standard_macros.hpp"
#include "core/text/lexer.hpp"

namespace clembed::generator {
namespace {

constexpr std::string_view vector_widths = "2 3 4 8 16";
constexpr std::string_view any_width = "- 2 3 4 8 16";
constexpr std::string_view any_rounding = "- _rte _rtz _rtp _rtn";

// Each way to join one word of each list, where "-" is the empty word. {"int", "- 2"} gives int and int2.
Strings spellings(std::initializer_list<std::string_view> lists) {
    Strings names{""};
    for (const std::string_view list : lists) {
        Strings longer;
        for (const std::string& name : names)
            for (const std::string& word : split(list, ' '))
                longer.push_back(word == "-" ? name : name + word);
        names = std::move(longer);
    }
    return names;
}

// `rest` is what follows the name: " float", or "(x) x".
std::string redefine(std::string_view name, std::string_view rest) {
    return cat({"#undef ", name, "\n#define ", name, rest, "\n"});
}

std::string redefine_all(const Strings& names, std::string_view rest) {
    std::string directives;
    for (const std::string& name : names)
        directives += redefine(name, rest);
    return directives;
}

// The rest of a #define for a function-like macro that compiles its arguments, and gives a zero of this type.
std::string giving(std::string_view type) {
    return cat({"(...) ((", type, ")(0 * sizeof(__VA_ARGS__)))"});
}

std::string replace_type(std::string_view old_type, std::string_view new_type, std::string_view widths) {
    std::string directives;
    for (const std::string& name : joined(spellings({old_type, widths}),
                                          spellings({"convert_", old_type, widths, "- _sat", any_rounding})))
        directives += redefine(name, " " + replace_all(name, old_type, new_type));
    return directives;
}

// select() and as_<type>() need operands of equal size, which a float in the place of a double would break.
std::string allow_other_sizes() {
    std::string directives = redefine("select", "(a, b, c) (sizeof(c) ? (a) : (b))");
    for (const std::string& type :
         spellings({"char uchar short ushort int uint long ulong half float double", any_width}))
        directives += redefine("as_" + type, giving(type));
    return directives;
}

std::string replace_constants(std::string_view limits_prefix, std::string_view suffix) {
    std::string directives = redefine_all(spellings({math_constants, suffix}), " 1.0f");
    for (const std::string& limit : split(float_limits, ' '))
        directives += redefine(cat({limits_prefix, limit}), " FLT_" + limit);
    return directives;
}

OptionalFeature doubles_feature() {
    // Comparing vectors of doubles gives vectors of longs, so those are replaced too.
    return {"doubles",
            "cl_khr_fp64",
            "double fp64 DBL_ M_ HUGE_VAL",
            replace_type("double", "float", any_width) + replace_constants("DBL_", "-") +
                redefine("HUGE_VAL", " HUGE_VALF") + replace_type("long", "int", vector_widths) +
                replace_type("ulong", "uint", vector_widths),
            allow_other_sizes(),
            nullptr,
            spellings({"double", any_width})};
}

std::string without_half_literals(std::string_view text) {
    std::string changed(text);
    for (const Token& token : tokenize(text))
        if (token.kind == Token::Kind::number && lower_case(token.text).back() == 'h')
            changed[token.end - 1] = 'f';
    return changed;
}

OptionalFeature halfs_feature() {
    // Every device has vload_half and vstore_half, but they would refuse a pointer to the `float` that
    // replaces `half`.
    std::string storage =
        redefine_all(spellings({"vstore vstorea", "_half", any_width, any_rounding}), giving("void"));
    for (const std::string& name : spellings({"vload vloada", "_half", any_width}))
        storage += redefine(name, giving("float" + name.substr(name.find("half") + 4)));
    return {"halfs",
            "cl_khr_fp16",
            "half fp16 HALF_",
            replace_type("half", "float", any_width) + replace_constants("HALF_", "_H") +
                redefine("read_imageh", " read_imagef") + redefine("write_imageh", " write_imagef"),
            allow_other_sizes() + storage,
            without_half_literals,
            spellings({"half", any_width})};
}

OptionalFeature images_feature() {
    const Strings types =
        spellings({"image1d image1d_array image1d_buffer image2d image2d_array image3d", "_t"});
    const Strings queries =
        spellings({"get_image_", "width height depth array_size channel_order channel_data_type"});
    return {"images", "__IMAGE_SUPPORT__ __opencl_c_images", "image sampler_t",
            redefine_all(types, " global int*") + redefine("sampler_t", " int") +
                redefine_all(spellings({"- __", "read_only write_only read_write"}), "") +
                redefine("read_imagef", giving("float4")) + redefine("read_imagei", giving("int4")) +
                redefine("read_imageui", giving("uint4")) + redefine("get_image_dim", giving("int2")) +
                redefine_all(spellings({"write_image", "f i ui"}), giving("void")) +
                redefine_all(queries, giving("int"))};
}

// The trial compile uses image2d_array_t in place of image3d_t, since both take the same coordinates.
OptionalFeature image_writes_feature() {
    return {"writes to 3D images", "cl_khr_3d_image_writes", "image3d_t 3d_image_writes",
            redefine("image3d_t", " image2d_array_t") + redefine("get_image_depth", giving("int"))};
}

// Built-ins of one extension that the trial compile #defines to the same dummy. `replacement` follows each
// name: `() 0u` gives `#define get_sub_group_id() 0u`.
struct FunctionGroup {
    Strings names;
    std::string replacement;
};

FunctionGroup like_first_argument(Strings names) {
    return {std::move(names), "(...) ((void)(__VA_ARGS__), __clembed_first(__VA_ARGS__, 0))"};
}

OptionalFeature extension(std::string_view name, std::string_view macros,
                          const std::vector<FunctionGroup>& groups) {
    OptionalFeature feature{name, macros, "", redefine("__clembed_first", "(first, ...) (first)")};
    for (const FunctionGroup& group : groups) {
        feature.signs += join(group.names, " ") + " ";
        feature.substitute += redefine_all(group.names, group.replacement);
    }
    return feature;
}

constexpr std::string_view collective_kinds = "reduce_ scan_inclusive_ scan_exclusive_";

OptionalFeature sub_groups_feature() {
    return extension(
        "sub-groups", "cl_khr_subgroups cl_intel_subgroups __opencl_c_subgroups",
        {like_first_argument(spellings({"sub_group_", collective_kinds, "add min max"})),
         like_first_argument(spellings({"sub_group_", "broadcast barrier all any"})),
         {spellings({"get_", "sub_group_size max_sub_group_size num_sub_groups enqueued_num_sub_groups "
                             "sub_group_id sub_group_local_id"}),
          "() 0u"}});
}

OptionalFeature votes_feature() {
    return extension(
        "votes in sub-groups", "cl_khr_subgroup_ballot",
        {like_first_argument(spellings({"sub_group_non_uniform_ sub_group_clustered_", collective_kinds,
                                        "add mul min max and or xor logical_and logical_or logical_xor"})),
         like_first_argument(spellings({"sub_group_", "non_uniform_broadcast broadcast_first"})),
         {spellings({"sub_group_non_uniform_", "all any all_equal"}), giving("int")},
         {spellings({"sub_group_", "inverse_ballot ballot_bit_extract ballot_bit_count ballot_find_lsb "
                                   "ballot_find_msb ballot_inclusive_scan ballot_exclusive_scan"}),
          giving("uint")},
         {{"sub_group_ballot"}, giving("uint4")},
         {spellings({"get_sub_group_", "eq ge gt le lt", "_mask"}), "() ((uint4)0)"},
         {{"sub_group_elect"}, "() 0"}});
}

OptionalFeature intel_sub_groups_feature() {
    std::vector<FunctionGroup> groups{
        like_first_argument(spellings({"intel_sub_group_shuffle", "- _xor _up _down"})),
        {spellings({"intel_sub_group_block_write", "- _uc _us _ui _ul", any_width}), giving("void")}};
    for (const auto& [suffix, type] :
         {std::pair{"-", "uint"}, {"_ui", "uint"}, {"_uc", "uchar"}, {"_us", "ushort"}, {"_ul", "ulong"}})
        for (const std::string& width : split(any_width, ' '))
            groups.push_back({spellings({"intel_sub_group_block_read", suffix, width}),
                              giving(spellings({type, width}).front())});
    return extension("cl_intel_subgroups", "cl_intel_subgroups", groups);
}

OptionalFeature media_feature() {
    return extension(
        "cl_amd_media_ops", "cl_amd_media_ops",
        {like_first_argument(spellings({"amd_", "bitalign bytealign lerp sad sadhi msad sadd sadw "
                                                "qsad mqsad bfe bfm min3 max3 median3"})),
         {spellings({"amd_", "pack sad4 unpack0 unpack1 unpack2 unpack3"}), giving("uint")}});
}

OptionalFeature assembly_feature() {
    return {"this inline assembly", "", "asm",
            redefine_all(spellings({"asm __asm"}), " __asm__") + redefine("__asm__", "(...) __asm__(\"\")") +
                redefine_all(spellings({"volatile __volatile __volatile__"}), "(...) (\"\")")};
}

} // namespace

OptionalFeatures optional_features() {
    return {
        doubles_feature(),
        halfs_feature(),
        image_writes_feature(),
        images_feature(),
        extension(
            "64-bit atomics", "cl_khr_int64_base_atomics",
            {{spellings({"atom_", "add sub xchg inc dec cmpxchg min max and or xor"}), giving("long")}}),
        sub_groups_feature(),
        extension("shuffles in sub-groups", "cl_khr_subgroup_shuffle",
                  {like_first_argument(spellings({"sub_group_shuffle", "- _xor _up _down"}))}),
        votes_feature(),
        intel_sub_groups_feature(),
        media_feature(),
        extension("cl_arm_integer_dot_product", "cl_arm_integer_dot_product_int8",
                  {{spellings({"arm_dot", "- _acc _acc_sat"}), giving("int")}}),
        assembly_feature(),
    };
}

} // namespace clembed::generator
