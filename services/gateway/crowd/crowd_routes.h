#pragma once

#include "services/gateway/routes.h"

namespace diorama::gateway {

// The Crowd service of crowd.proto, for operators.
void AddCrowdRoutes(Routes& routes);

}  // namespace diorama::gateway
