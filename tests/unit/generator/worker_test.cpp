// What travels to and from the child that holds a driver.
#include "checkout.hpp"

#include "worker/protocol.hpp"

namespace clembed::test {

BOOST_AUTO_TEST_SUITE(worker)

BOOST_AUTO_TEST_CASE(an_order_arrives_whole) {
    WorkOrder sent;
    sent.task = Task::reload;
    sent.device.identity.name = "device";
    sent.device.platform = 2;
    sent.device.sole_icd = "libdriver.so";
    sent.job.units = {{"program", "-w"}, {"library", ""}};
    sent.job.library = true;
    sent.binary = std::string("\0\xFF", 2);
    const WorkOrder got = decode_order(encode_order(sent));
    BOOST_TEST((got.task == Task::reload && got.job.library && got.binary == sent.binary));
    BOOST_TEST((got.device.platform == 2 && got.device.sole_icd == sent.device.sole_icd));
    BOOST_REQUIRE_EQUAL(got.job.units.size(), 2U);
    BOOST_CHECK_EQUAL(cat({got.device.identity.name, got.job.units[0].options.text(), got.job.units[1].text}),
                      "device-wlibrary");
}

BOOST_AUTO_TEST_CASE(a_report_arrives_whole_or_not_at_all) {
    WorkReport sent;
    sent.status = CL_BUILD_PROGRAM_FAILURE;
    sent.devices.emplace_back().name = "device";
    const auto texts = {&WorkReport::failure, &WorkReport::log, &WorkReport::binary,
                        &WorkReport::vendor_answer};
    const auto lists = {&WorkReport::platforms,  &WorkReport::driver_files, &WorkReport::kernels,
                        &WorkReport::signatures, &WorkReport::group_sizes,  &WorkReport::reloaded};
    int field = 0;
    for (const auto text : texts)
        sent.*text = decimal(++field);
    for (const auto list : lists)
        sent.*list = {decimal(++field)};

    const std::string bytes = encode_report(sent);
    const WorkReport got = decode_report(bytes);
    BOOST_CHECK_EQUAL(got.status, CL_BUILD_PROGRAM_FAILURE);
    BOOST_CHECK_EQUAL(got.devices.at(0).name, "device");
    for (const auto text : texts)
        BOOST_CHECK_EQUAL(got.*text, sent.*text);
    for (const auto list : lists)
        BOOST_TEST((got.*list == sent.*list));
    for (std::size_t size = 0; size < bytes.size(); ++size)
        BOOST_TEST(mentions(error_of([&] { decode_report(bytes.substr(0, size)); }), "damaged"));
}

BOOST_AUTO_TEST_SUITE_END()

} // namespace clembed::test
