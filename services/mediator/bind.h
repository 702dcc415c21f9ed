#pragma once

#include "platform/rpc/service.h"
#include "platform/runner/hosted.h"

namespace diorama::mediator {

// The Mediator service.
absl::StatusOr<Service> Bind(const Environment& environment);

// The Planner service, with the operator's flags for it.
Hosted HostPlanner();

}  // namespace diorama::mediator
