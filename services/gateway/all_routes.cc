#include "services/gateway/all_routes.h"

#include "services/gateway/crowd/crowd_routes.h"
#include "services/gateway/heartesp/heartesp_routes.h"
#include "services/gateway/operations/operation_routes.h"
#include "services/gateway/pages/pages.h"
#include "services/gateway/scene_routes.h"
#include "services/gateway/story_routes.h"
#include "services/gateway/studio_routes.h"
#include "services/gateway/world_routes.h"

namespace diorama::gateway {

Routes AllRoutes(const std::shared_ptr<const Handler>& handler,
                 [[maybe_unused]] const Settings& settings) {
  Backend& backend = handler->backend();
  Routes routes(backend);
  AddSceneRoutes(routes, handler);
  AddStudioRoutes(routes, backend);
  AddStoryRoutes(routes, backend);
  AddWorldRoutes(routes, handler);
  AddOperationRoutes(routes, handler);
  AddCrowdRoutes(routes);
  AddHeartEspRoutes(routes, backend);
  routes.ServePages(std::bind_front(AnswerPage, PagesFolder()));
  return routes;
}

}  // namespace diorama::gateway
