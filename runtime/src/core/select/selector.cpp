#include "core/select/selector.hpp"

#include "core/support/fail.hpp"
#include "core/vendors/vendors.hpp"

#include <algorithm>

namespace clembed::core {
namespace {

struct SelectorForm {
    std::string_view pattern;
    Selector::Kind kind;
    Selector::Compiler compiler;
};

constexpr SelectorForm selector_forms[] = {
#define CLEMBED_SELECTOR(pattern, kind, compiler)                                                            \
    {pattern, Selector::Kind::kind, Selector::Compiler::compiler},
#include "core/select/selector_forms.inc"
#undef CLEMBED_SELECTOR
};

bool has_form(std::string_view text, std::string_view pattern) {
    const std::string_view fixed = take_until(pattern, '<');
    if (pattern.empty() || !starts_with(text, fixed))
        return text == fixed;
    text.remove_prefix(fixed.size());
    if (pattern != "n>" || text.empty())
        return !text.empty();
    if (text.size() > 1 && is_letter(text.back()))
        text.remove_suffix(1);
    return std::all_of(text.begin(), text.end(), is_digit);
}

[[noreturn]] void refuse_selector(std::string_view text) {
    Strings forms;
    for (const SelectorForm& form : selector_forms)
        forms.emplace_back(form.pattern);
    const std::string last = forms.back();
    forms.pop_back();
    fail(CL_INVALID_VALUE, {"\"", text, "\" is not a selector. Use ", join(forms, ", "), " or ", last,
                            "; `clembed devices` gives one for each device"});
}

bool holds(std::string_view field, std::string_view lower_case_text) {
    return contains(lower_case(field), lower_case_text);
}

bool is_from_vendor(const Identity& device, std::string_view name) {
    if (holds(device.vendor, name))
        return true;
    if (quirks_of(device).misreports_cpu_vendor_id && device.type == "cpu")
        return false;
    const Vendor* vendor = find_vendor(name);
    return vendor != nullptr && !vendor->id.empty() && device.vendor_id == vendor->id;
}

bool has_architecture(const Identity& device, const Selector& selector) {
    const Architecture own = find_vendor(selector.family)->architecture_of(device);
    return std::any_of(selector.architectures.begin(), selector.architectures.end(),
                       [&](const Architecture& architecture) { return runs_on(architecture, own); });
}

bool is_in_family(const Identity& device, const Selector& selector) {
    return find_vendor(selector.family)->architecture_of(device).generation != 0;
}

} // namespace

Selector parse_selector(std::string_view text) {
    Selector selector;
    selector.text = text;
    std::string_view argument = text;
    selector.family = take_until(argument, ':');
    selector.argument = lower_case(argument);
    const std::string plain = cat({text.substr(0, text.size() - argument.size()), selector.argument});
    for (const SelectorForm& form : selector_forms) {
        if (!has_form(plain, form.pattern))
            continue;
        selector.kind = form.kind;
        selector.compiler = form.compiler;
        if (form.kind == Selector::Kind::architecture)
            selector.architectures = find_vendor(selector.family)->parse_architectures(selector.argument);
        return selector;
    }
    refuse_selector(text);
}

std::vector<Selector> family_selectors() {
    std::vector<Selector> families;
    for (const SelectorForm& form : selector_forms)
        if (form.kind == Selector::Kind::family)
            families.push_back(parse_selector(form.pattern));
    return families;
}

bool matches(const Selector& selector, const Identity& device) {
    using Kind = Selector::Kind;
    switch (selector.kind) {
    case Kind::native: return true;
    case Kind::type: return device.type == selector.family;
    case Kind::name: return holds(device.name, selector.argument);
    case Kind::vendor: return is_from_vendor(device, selector.argument);
    case Kind::platform: return holds(device.platform_name, selector.argument);
    case Kind::extension: return has_word(lower_case(device.extensions), selector.argument);
    case Kind::architecture: return has_architecture(device, selector);
    case Kind::family: return is_in_family(device, selector);
    case Kind::every_family:
        for (const Selector& family : family_selectors())
            if (is_in_family(device, family))
                return true;
        break;
    case Kind::il:
    case Kind::none: break;
    }
    return false;
}

} // namespace clembed::core
