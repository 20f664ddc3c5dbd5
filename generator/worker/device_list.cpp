#include "worker/device_list.hpp"

#include "core/format/entries.hpp"
#include "system/messages.hpp"
#include "system/outputs.hpp"
#include "worker/launcher.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace clembed::generator {
namespace {

constexpr std::string_view device_list_tag = "clembed-devices-2";

class DeviceLister {
public:
    explicit DeviceLister(std::chrono::seconds time_limit) : launcher_(time_limit) {}

    DeviceList list() {
        try {
            list_platforms(std::nullopt);
        } catch (const Error& error) {
            // Some driver fails as soon as the ICD loader opens it. To list the others, each .icd file is
            // tried alone.
            const std::vector<fs::path> files = icd_files();
            if (files.empty())
                note_failure(error, "the ICD loader");
            for (const fs::path& file : files)
                list_sole_driver(file);
        }
        for (auto& entry : distinct_)
            list_.devices.push_back(std::move(entry.second));
        list_.driver_files.assign(files_.begin(), files_.end());
        return std::move(list_);
    }

private:
    void list_sole_driver(const fs::path& icd) {
        try {
            list_platforms(read_file(icd));
        } catch (const Error& error) {
            note_failure(error, icd.u8string());
        }
    }

    void list_platforms(const std::optional<std::string>& sole_icd) {
        const WorkReport loader = launcher_.ask({Task::list_platforms, {{}, 0, sole_icd}});
        files_.insert(loader.driver_files.begin(), loader.driver_files.end());
        for (std::uint32_t platform = 0; platform < loader.platforms.size(); ++platform) {
            try {
                const WorkReport driver = launcher_.ask({Task::list_devices, {{}, platform, sole_icd}});
                files_.insert(driver.driver_files.begin(), driver.driver_files.end());
                for (const Identity& device : driver.devices)
                    distinct_.emplace(describe(device) + encode(device),
                                      LocalDevice{device, platform, sole_icd});
            } catch (const Error& error) {
                note_failure(error, cat({"\"", loader.platforms[platform], "\""}));
            }
        }
    }

    void note_failure(const Error& error, std::string_view driver) {
        list_.failures.emplace_back(error.code(),
                                    cat({"the devices cannot be listed: ", error.what(), ". That leaves out ",
                                         driver, ". Repair or remove it, and list the devices again"}),
                                    error.build_log());
    }

    WorkerLauncher launcher_;
    std::map<std::string, LocalDevice> distinct_;
    std::set<std::string> files_;
    DeviceList list_;
};

} // namespace

DeviceList list_devices(std::chrono::seconds time_limit) {
    return DeviceLister(time_limit).list();
}

LocalDevices usable_devices(const DeviceList& list) {
    for (const Error& failure : list.failures) {
        if (list.devices.empty() && &failure == &list.failures.back())
            throw Error(failure);
        warn(failure);
    }
    return list.devices;
}

fs::path vendors_path() {
    for (const char* variable : {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"})
        if (const std::string value = environment(variable); !value.empty())
            return fs::absolute(fs::u8path(value));
    return "/etc/OpenCL/vendors";
}

std::vector<fs::path> icd_files() {
    std::vector<fs::path> files;
    std::error_code missing;
    for (fs::directory_iterator file(vendors_path(), missing); file != fs::directory_iterator();
         file.increment(missing))
        if (file->path().extension() == ".icd")
            files.push_back(file->path());
    std::sort(files.begin(), files.end());
    return files;
}

std::string encode_device_list(const DeviceList& list) {
    Writer out;
    out.string(device_list_tag).number(list.devices.size());
    for (const LocalDevice& device : list.devices)
        write_device(out, device);
    // A distribution can patch a driver's compiler and leave its version strings alone.
    for (const std::string& file : list.driver_files)
        out.string(file_state(fs::u8path(file)));
    return out.bytes();
}

LocalDevices read_device_list(const fs::path& path) {
    const std::string bytes = read_file(path);
    if (!starts_with(bytes, Writer().string(device_list_tag).bytes()))
        refuse({path.u8string(), " was not written by this release's `clembed probe`"});
    Reader in(bytes);
    in.string();
    LocalDevices devices;
    for (std::size_t left = in.count(); left > 0; --left)
        devices.push_back(read_device(in));
    return devices;
}

} // namespace clembed::generator
