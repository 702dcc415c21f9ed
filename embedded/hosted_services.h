#pragma once

#include <vector>

#include "platform/runner/hosted.h"

namespace diorama::embedded {

// Every service, for a server that has them all in its process.
std::vector<Hosted> HostedServices();

}  // namespace diorama::embedded
