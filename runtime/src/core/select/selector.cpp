#include "core/select/selector.hpp"

#include "core/model/architecture.hpp"
#include "core/support/fail.hpp"
#include "core/support/strings.hpp"
#include "core/vendors/vendors.hpp"

namespace clembed::core {
namespace {

using Kind = Selector::Kind;

struct Form {
    std::string_view start;
    Kind kind;
    std::string_view argument_start;
};

constexpr std::array<Form, 12> forms{{
    {"none", Kind::none, ""},
    {"native", Kind::native, ""},
    {"gpu", Kind::type, ""},
    {"cpu", Kind::type, ""},
    {"accelerator", Kind::type, ""},
    {"spirv", Kind::spirv, ""},
    {"name:", Kind::name, ""},
    {"vendor:", Kind::vendor, ""},
    {"platform:", Kind::platform, ""},
    {"nvidia:", Kind::nvidia, "sm_"},
    {"amd:", Kind::amd, "gfx"},
    {"intel:", Kind::intel, ""},
}};

bool holds(std::string_view field, std::string_view lower_case_text) {
    return contains(lower_case(field), lower_case_text);
}

bool is_vendor(const Identity& device, std::string_view text) {
    if (holds(device.vendor, text))
        return true;
    // PoCL gives an AMD processor Intel's ID.
    if (device.platform_name == pocl_platform && device.type == "cpu")
        return false;
    return (text == "nvidia" && device.vendor_id == nvidia_vendor_id) ||
           (text == "amd" && device.vendor_id == amd_vendor_id) ||
           (text == "intel" && device.vendor_id == intel_vendor_id);
}

bool is_intel_device(const Identity& device, std::string_view name) {
    for (const std::string& version : intel_ip_versions(name))
        if (intel_architecture(version) == device.architecture)
            return true;
    return false;
}

} // namespace

Selector parse_selector(std::string_view text) {
    for (const Form& form : forms) {
        if (!ends_with(form.start, ":")) {
            if (text == form.start)
                return {form.kind, std::string(text), std::string(text)};
        } else if (starts_with(text, form.start)) {
            const std::string argument = lower_case(text.substr(form.start.size()));
            if (form.kind == Kind::intel && intel_ip_versions(argument).empty())
                fail(CL_INVALID_VALUE, {"\"", text,
                                        "\" is not a selector: it names no Intel GPU that clembed knows. Use "
                                        "a name such as intel:tgllp or intel:dg2, or the IP version that "
                                        "`ocloc ids` prints, as in intel:12.55.8"});
            if (starts_with(argument, form.argument_start) && argument.size() > form.argument_start.size())
                return {form.kind, argument, std::string(text)};
        }
    }
    fail(CL_INVALID_VALUE, {"\"", text,
                            "\" is not a selector. Use native, gpu, cpu, accelerator, name:<text>, "
                            "vendor:<text>, platform:<text>, "
                            "nvidia:sm_<n>, amd:gfx<n>, intel:<device>, spirv or none; `clembed devices` "
                            "gives one for each device"});
}

bool matches(const Selector& selector, const Identity& device) {
    switch (selector.kind) {
    case Kind::native: return true;
    case Kind::type: return device.type == selector.argument;
    case Kind::name: return holds(device.name, selector.argument);
    case Kind::vendor: return is_vendor(device, selector.argument);
    case Kind::platform: return holds(device.platform_name, selector.argument);
    case Kind::nvidia: return device.architecture == selector.argument;
    case Kind::amd: return amd_target_fits(selector.argument, device.name);
    case Kind::intel: return is_intel_device(device, selector.argument);
    default: return false;
    }
}

} // namespace clembed::core
