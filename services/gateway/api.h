// All that the front door serves. docs/api.md lists it.
#pragma once

#include <memory>

#include "services/gateway/handler.h"
#include "services/gateway/routes.h"

namespace diorama::gateway {

Routes AllRoutes(const std::shared_ptr<const Handler>& handler);

// Its parts. The Gateway service: scenes, jobs and files.
void AddSceneRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler);
// The Studio and Worlds services.
void AddStudioRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler);
// The Packs service.
void AddPackRoutes(Routes& routes);
// The two services of heartesp.proto. They are open to anyone: a player is a cookie.
void AddHeartEspRoutes(Routes& routes);

}  // namespace diorama::gateway
