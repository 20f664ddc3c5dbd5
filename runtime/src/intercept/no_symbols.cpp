// In place of symbols.cpp under NO_LINK_OPENCL. Such a host may define functions with OpenCL's names itself.
#include "intercept/process_door.hpp"

const clembed::detail::DoorKind clembed::detail::door_kind = DoorKind::addresses_only;
