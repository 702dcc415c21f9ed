#pragma once

#include "services/gateway/handler.h"
#include "services/gateway/routes.h"

namespace diorama::gateway {

// The Worlds service of world.proto.
void AddWorldRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler);

}  // namespace diorama::gateway
