#pragma once

#include "services/gateway/routes.h"

namespace diorama::gateway {

// The services of mediator.proto. `backend` must outlive the routes.
void AddStoryRoutes(Routes& routes, Backend& backend);

}  // namespace diorama::gateway
