#pragma once

#include "platform/runner/hosted.h"

namespace diorama::relations {

// The Crowd service, with its flag, for a program to run.
Hosted HostCrowd();

}  // namespace diorama::relations
