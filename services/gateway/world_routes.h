#pragma once

#include "services/gateway/routes.h"

namespace diorama::gateway {

// The Worlds service of world.proto.
void AddWorldRoutes(Routes& routes, Backend& backend);

}  // namespace diorama::gateway
