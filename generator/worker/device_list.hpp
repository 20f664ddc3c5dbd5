// The devices of this machine, and the file in which `clembed probe` leaves them for the other steps.
#pragma once

#include "worker/job.hpp"

#include <chrono>

namespace clembed::generator {

struct DeviceList {
    LocalDevices devices; ///< Devices with equal identities are listed once.
    Strings driver_files;
    std::vector<Error> failures; ///< One for each driver that could not be asked.
};

/// Asks each driver in a process of its own, so that one which crashes costs only its own devices.
DeviceList list_devices(std::chrono::seconds time_limit);

/// Warns of each failure, and gives the devices. Throws Error if there are failures and no devices.
LocalDevices usable_devices(const DeviceList& list);

/// Where the ICD loader looks: a folder, or with ocl-icd also one file.
fs::path vendors_path();

/// The .icd files there, sorted.
std::vector<fs::path> icd_files();

/// The contents of the probe's file. They change only when a device or one of the drivers' files does.
std::string encode_device_list(const DeviceList& list);
LocalDevices read_device_list(const fs::path& path);

} // namespace clembed::generator
