#pragma once

#include "services/gateway/routes.h"

namespace diorama::gateway {

// The Studio service. `backend` must outlive the routes.
void AddStudioRoutes(Routes& routes, Backend& backend);

}  // namespace diorama::gateway
