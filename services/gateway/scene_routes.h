#pragma once

#include <memory>

#include "services/gateway/handler.h"
#include "services/gateway/routes.h"

namespace diorama::gateway {

// The Gateway service: scenes, jobs and files.
void AddSceneRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler);

}  // namespace diorama::gateway
