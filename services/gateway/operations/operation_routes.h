#pragma once

#include <memory>

#include "services/gateway/handler.h"
#include "services/gateway/routes.h"

namespace diorama::gateway {

// The Operations service, and signing a browser in and out.
void AddOperationRoutes(Routes& routes, const std::shared_ptr<const Handler>& handler);

}  // namespace diorama::gateway
