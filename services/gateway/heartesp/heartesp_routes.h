#pragma once

#include "services/gateway/backend.h"
#include "services/gateway/routes.h"

namespace diorama::gateway {

// The two services of heartesp.proto. They are open to anyone: a player is a cookie.
void AddHeartEspRoutes(Routes& routes, Backend& backend);

}  // namespace diorama::gateway
