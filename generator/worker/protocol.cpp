#include "worker/protocol.hpp"

#include "core/format/entries.hpp"

namespace clembed::generator {
namespace {

void write_compilations(Writer& out, const std::vector<Compilation>& units) {
    out.number(units.size());
    for (const Compilation& unit : units)
        out.string(unit.text).string(unit.options.text());
}

std::vector<Compilation> read_compilations(Reader& in) {
    std::vector<Compilation> units;
    for (std::size_t left = in.count(); left > 0; --left)
        units.push_back({std::string(in.string()), std::string(in.string())});
    return units;
}

} // namespace

void write_optional(Writer& out, const std::optional<std::string>& text) {
    out.strings(text ? Strings{*text} : Strings());
}

std::optional<std::string> read_optional(Reader& in) {
    const Strings texts = in.strings();
    return texts.empty() ? std::nullopt : std::optional(texts.front());
}

void write_device(Writer& out, const LocalDevice& device) {
    write_optional(out.string(encode(device.identity)).number(device.platform), device.sole_icd);
}

LocalDevice read_device(Reader& in) {
    return {decode_identity(in.string()), static_cast<std::uint32_t>(in.number()), read_optional(in)};
}

std::string encode_order(const WorkOrder& order) {
    Writer out;
    write_device(out.number(static_cast<std::uint8_t>(order.task)), order.device);
    out.string(order.binary).string(order.vendor_request);
    write_compilations(out.number(order.job.library ? 1 : 0), order.job.units);
    write_compilations(out, order.job.as_written);
    write_optional(out.strings(order.global_sizes), order.job.link_options);
    return out.bytes();
}

WorkOrder decode_order(std::string_view bytes) {
    Reader in(bytes);
    WorkOrder order;
    order.task = static_cast<Task>(in.number());
    order.device = read_device(in);
    order.binary = in.string();
    order.vendor_request = in.string();
    order.job.library = in.number() != 0;
    order.job.units = read_compilations(in);
    order.job.as_written = read_compilations(in);
    order.global_sizes = in.strings();
    order.job.link_options = read_optional(in);
    return order;
}

std::string encode_report(const WorkReport& report) {
    Writer out;
    out.fixed(static_cast<std::uint32_t>(report.status), 4).string(report.failure).string(report.log);
    out.strings(report.platforms).number(report.devices.size());
    for (const Identity& device : report.devices)
        out.string(encode(device));
    out.strings(report.driver_files).strings(report.kernels).strings(report.signatures);
    write_optional(out.strings(report.group_sizes).string(report.binary), report.why_no_binary);
    return out.string(report.vendor_answer).strings(report.reloaded).bytes();
}

WorkReport decode_report(std::string_view bytes) {
    Reader in(bytes);
    WorkReport report;
    report.status = static_cast<cl_int>(in.fixed(4));
    report.failure = in.string();
    report.log = in.string();
    report.platforms = in.strings();
    for (std::size_t left = in.count(); left > 0; --left)
        report.devices.push_back(decode_identity(in.string()));
    report.driver_files = in.strings();
    report.kernels = in.strings();
    report.signatures = in.strings();
    report.group_sizes = in.strings();
    report.binary = in.string();
    report.why_no_binary = read_optional(in);
    report.vendor_answer = in.string();
    report.reloaded = in.strings();
    return report;
}

} // namespace clembed::generator
