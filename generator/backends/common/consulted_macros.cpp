#include "backends/common/consulted_macros.hpp"

#include "backends/common/backend.hpp"
#include "core/select/device_macros.hpp"
#include "core/text/directives.hpp"
#include "core/text/vocabulary.hpp"
#include "core/vendors/vendors.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// These come out the same from every OpenCL compiler, given the same options.
constexpr std::string_view portable_macros =
    "__FILE__ __LINE__ __COUNTER__ __VA_ARGS__ __VA_OPT__ __FUNCTION__ _Pragma __FAST_RELAXED_MATH__ "
    "__kernel __global __local __constant __private __kernel_exec __opencl_c_int64 CL_VERSION_1_0 "
    "CL_VERSION_1_1 __cplusplus __OPENCL_CPP_VERSION__ __CUDACC__ __CUDACC_RTC__ __HIPCC__ __HIP__ "
    "__HIP_DEVICE_COMPILE__ __METAL__ __METAL_VERSION__ __METAL_MACOS__ __METAL_IOS__ __SYCL_DEVICE_ONLY__ "
    "__OBJC__ _OPENMP";

constexpr std::string_view compiler_questions =
    "__has_builtin __has_constexpr_builtin __has_attribute __has_c_attribute __has_cpp_attribute "
    "__has_declspec_attribute __has_feature __has_extension __has_warning __is_identifier";

// Every OpenCL compiler defines these, so only their values tell devices apart.
constexpr std::string_view always_defined = "__OPENCL_VERSION__ __OPENCL_C_VERSION__";

// A text that uses ## counts as depending on each of these macros whose name it could paste together.
constexpr std::string_view standard_macros =
    "__OPENCL_VERSION__ __OPENCL_C_VERSION__ __IMAGE_SUPPORT__ __ENDIAN_LITTLE__ __EMBEDDED_PROFILE__ "
    "FP_FAST_FMA FP_FAST_FMAF FP_FAST_FMA_HALF cl_khr_fp64 cl_khr_fp16";

bool is_known_device_macro(std::string_view name) {
    for (const Vendor* vendor : vendors())
        if (starts_with_any(name, vendor->macro_prefixes))
            return true;
    return has_word(standard_macros, name) ||
           starts_with_any(name, "cl_khr_ cl_ext_ cl_arm_ cl_img_ cl_qcom_ cles_ "
                                 "CL_VERSION_ CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE FP_ILOGB __opencl_c_ "
                                 "__clang");
}

// Guesses whether the compiler may define this name. In an #if, any reserved name may be a device macro.
// Elsewhere most reserved names are keywords or the program's own, so only those with `__` and a capital
// count.
bool can_be_device_macro(std::string_view name, bool in_condition) {
    // The flattener writes macros of its own, as for `#pragma once`.
    if (has_word(portable_macros, name) || has_word(compiler_questions, name) ||
        starts_with(name, "__clembed_"))
        return false;
    if (is_known_device_macro(name))
        return true;
    const auto capital_after = [&](std::string_view prefix) {
        const char next = name.size() > prefix.size() ? name[prefix.size()] : ' ';
        return starts_with(name, prefix) && next >= 'A' && next <= 'Z';
    };
    // A name that ends in _H, such as _HOST_TYPES_H, is taken for a header's include guard.
    if (in_condition)
        return starts_with_any(name, "__ cl_") || (capital_after("_") && !ends_with(name, "_H"));
    return capital_after("__");
}

bool is_conditional(const Directive& directive) {
    return directive.kind == Directive::Kind::open || directive.kind == Directive::Kind::branch ||
           directive.kind == Directive::Kind::close;
}

bool defines_flag(const Directive& directive, const std::string& macro) {
    if (directive.kind != Directive::Kind::define || directive.macro != macro)
        return false;
    const Tokens definition = tokenize(directive.definition);
    return definition.size() == 1 || (definition.size() == 2 && definition[1].is("1"));
}

using DirectivePlace = std::vector<Directive>::const_iterator;

// Whether `open` tests an include guard such as __BLUR_H__, which is then no device macro. The sign is that
// the branch for the undefined macro defines it.
bool opens_guard(DirectivePlace open, DirectivePlace end) {
    if (open->kind != Directive::Kind::open || open->macro.empty() || is_known_device_macro(open->macro))
        return false;
    bool is_unset = open->negated;
    for (auto next = open + 1; next != end && (next->depth > open->depth || next->starts_branch()); ++next) {
        if (next->depth == open->depth)
            is_unset = !open->negated;
        else if (is_unset && next->depth == open->depth + 1 && defines_flag(*next, open->macro))
            return true;
    }
    return false;
}

// Removes each test such as `__has_builtin(__builtin_assume)`. It is about the compiler and not the device,
// so it puts no condition on a blob.
Tokens without_questions(const Tokens& tokens) {
    Tokens kept;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        if (has_word(compiler_questions, token->text) && token + 1 != tokens.end() && token[1].is("("))
            token = std::find_if(token, tokens.end() - 1, [](const Token& each) { return each.is(")"); });
        else
            kept.push_back(*token);
    }
    return kept;
}

// Walks the directives and the code of a unit, and collects the device macros that it uses.
class MacroScan {
public:
    MacroScan(const Compilation& unit, const LiveRegions* live)
        : live_(live), language_(unit.options.language()) {
        for (const std::string& option : unit.options.arguments())
            if (starts_with(option, "-D"))
                fixed_.insert(option.substr(2, option.find('=') - 2));
        if (unit.options.versions().size() == 1)
            fixed_.insert("__OPENCL_C_VERSION__");
        read(unit.text);
    }

    const Names& consulted() const { return consulted_; }

private:
    void read(std::string_view text) {
        const std::vector<Directive> directives = scan_directives(text, language_).directives;
        std::size_t position = 0;
        for (auto directive = directives.begin(); directive != directives.end(); ++directive) {
            if (active_)
                expand(tokenize(text.substr(position, directive->begin - position), language_), false);
            position = directive->end;
            if (opens_guard(directive, directives.end()))
                fixed_.insert(directive->macro);
            if (is_conditional(*directive))
                read_conditional(*directive);
            else if (active_)
                read_other(*directive);
        }
        expand(tokenize(text.substr(position), language_), false);

        Vocabulary words;
        words.add(vocabulary_of(pasted_words_));
        for (const std::string& name : split(standard_macros, ' '))
            if (!contains(pasted_words_, name) && words.can_name(name))
                consulted_.insert(name);
    }

    void read_conditional(const Directive& directive) {
        if (directive.kind == Directive::Kind::open)
            undecided_.push_back(active_);
        if (undecided_.empty())
            return;
        if (directive.kind == Directive::Kind::close)
            undecided_.pop_back();
        else if (undecided_.back())
            read_condition(directive);
        active_ = live_ == nullptr || live_->count(region_) != 0;
        ++region_;
        if (live_ != nullptr && active_ && directive.kind != Directive::Kind::close)
            undecided_.back() = false;
    }

    void read_condition(const Directive& directive) {
        bool tested = ends_with(directive.keyword, "def");
        Tokens expanded;
        for (const Token& token : without_questions(directive.arguments)) {
            if (token.kind != Token::Kind::identifier)
                continue;
            if (!tested)
                expanded.push_back(token);
            else if (!has_word(always_defined, token.text))
                consult(token.text, true);
            tested = token.text == "defined";
        }
        expand(expanded, true);
    }

    void read_other(const Directive& directive) {
        if (directive.kind == Directive::Kind::define) {
            const Tokens definition = without_questions(tokenize(directive.definition, language_));
            Tokens& body = bodies_[directive.macro];
            if (!definition.empty())
                body.insert(body.end(), definition.begin() + 1, definition.end());
        }
        if (directive.kind == Directive::Kind::define || directive.kind == Directive::Kind::undef) {
            // After this line the text decides the macro's value, unless the line may be in a skipped branch.
            if (live_ != nullptr || undecided_.empty())
                fixed_.insert(directive.macro);
        } else if (directive.kind == Directive::Kind::push_or_pop) {
            consult(directive.macro, true);
        } else if (directive.keyword == "pragma" && !directive.arguments.empty() &&
                   !directive.arguments.front().is("OPENCL")) {
            expand(directive.arguments, false);
        }
    }

    // Notes the device macros among the tokens, and in the body of each macro that they can expand to.
    void expand(const Tokens& tokens, bool in_condition) {
        Names seen;
        for (std::vector<const Tokens*> pending{&tokens}; !pending.empty();) {
            const Tokens& current = *pending.back();
            pending.pop_back();
            for (const Token& token : current) {
                if ((token.kind != Token::Kind::identifier && !token.is("##")) ||
                    !seen.insert(token.text).second)
                    continue;
                consult(token.text, in_condition);
                if (const auto body = bodies_.find(token.text); body != bodies_.end())
                    pending.push_back(&body->second);
            }
        }
        if (seen.count("##") != 0)
            for (const std::string& word : seen)
                pasted_words_.append(word).append(" ");
    }

    void consult(const std::string& name, bool in_condition) {
        if (fixed_.count(name) == 0 && can_be_device_macro(name, in_condition))
            consulted_.insert(name);
    }

    const LiveRegions* live_;
    Language language_;
    std::size_t region_ = 0;
    bool active_ = true;
    std::vector<bool> undecided_; ///< For each open #if: whether its next condition is evaluated.
    std::map<std::string, Tokens> bodies_;
    std::string pasted_words_; ///< The words of all code whose expansion uses ##.
    Names fixed_;              ///< Macros whose values the text or the options set, whatever the device.
    Names consulted_;
};

constexpr std::string_view marks_start = "__clembed_regions";
constexpr std::string_view live_mark = "__clembed_live_";

} // namespace

Names consulted_macros(const Compilation& unit, const LiveRegions* live) {
    return MacroScan(unit, live).consulted();
}

Strings assume(const Names& macros, const BuildOptions& options, const Identity& device) {
    const std::vector<LanguageVersion>& versions = options.versions();
    // Before OpenCL C 3.0, each compiler defines feature macros as it likes.
    const bool has_feature_macros = versions.size() == 1 && starts_with(versions.front().name, "CL3.");
    Strings assumed;
    for (const std::string& name : macros) {
        const bool unknown = starts_with(name, "__opencl_c_") && !has_feature_macros;
        const std::string value = unknown ? std::string(unknown_value) : device_macro(name, device, options);
        assumed.push_back(value.empty() ? name : cat({name, "=", value}));
    }
    return assumed;
}

Strings assumed_macros(const std::vector<Compilation>& units, const Identity& device) {
    Names all;
    for (const Compilation& unit : units)
        for (std::string& assumption : assume(consulted_macros(unit), unit.options, device))
            all.insert(std::move(assumption));
    return {all.begin(), all.end()};
}

void require_provable(const Strings& assumed) {
    for (std::string_view value : assumed)
        if (const std::string_view name = take_until(value, '='); value == unknown_value)
            throw Unsupported(
                {Cause::Kind::unknown_macro, std::string(name)},
                cat({"it depends on the macro ", name, ", and no query tells what a device defines that as. ",
                     name == "__OPENCL_C_VERSION__" ? "Set -cl-std in OPTIONS, once"
                                                    : "Test a definition of your own, set with FOR",
                     ", or capture a pack on the device"}));
}

// After each conditional directive this defines a numbered macro, and the end of the text expands them all.
// Only those of live regions are defined. A plain marker in the region could be lost, if the region is inside
// an argument that a macro drops.
std::string with_region_marks(const Compilation& unit) {
    const std::string_view text = unit.text;
    std::string marked;
    std::string list = cat({"\n", marks_start});
    std::size_t position = 0;
    std::int64_t region = 0;
    for (const Directive& directive : scan_directives(text, unit.options.language()).directives) {
        if (!is_conditional(directive))
            continue;
        const std::string number = decimal(region++);
        marked += cat({text.substr(position, directive.end - position), "\n#define __clembed_region_", number,
                       " ", live_mark, number, "\n"});
        list += " __clembed_region_" + number;
        position = directive.end;
    }
    return cat({marked, text.substr(position), list, "\n"});
}

LiveRegions take_region_marks(std::string& preprocessed) {
    const std::size_t start = std::min(preprocessed.rfind(marks_start), preprocessed.size());
    LiveRegions live;
    for (const Token& token : tokenize(std::string_view(preprocessed).substr(start)))
        if (starts_with(token.text, live_mark))
            live.insert(leading_number(token.text.substr(live_mark.size())));
    preprocessed.erase(start);
    return live;
}

} // namespace clembed::generator
