#pragma once

#include <memory>

#include "services/gateway/handler.h"
#include "services/gateway/routes.h"
#include "services/gateway/server.h"

namespace diorama::gateway {

// All that the front door serves. docs/api.md lists it.
Routes AllRoutes(const std::shared_ptr<const Handler>& handler, const Settings& settings);

}  // namespace diorama::gateway
