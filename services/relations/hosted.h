#pragma once

#include "platform/runner/hosted.h"

namespace diorama::relations {

// The Crowd and HeartEsp services, with their flags, for a program to run.
Hosted HostCrowd();
Hosted HostHeartEsp();

}  // namespace diorama::relations
