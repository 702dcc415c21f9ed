#include "services/gateway/crowd/crowd_routes.h"

#include "diorama/v1/crowd.pb.h"

namespace diorama::gateway {

void AddCrowdRoutes(Routes& routes) {
  Routes::Api api = routes.Serve("Crowd", Scope::kAdminister);
  api.Forward<v1::GetCrowdOverviewRequest, v1::CrowdOverview>("GetCrowdOverview", "GET /v1/crowd");
  api.Forward<v1::GetCrowdPlaceRequest, v1::CrowdPlace>("GetCrowdPlace", "GET /v1/crowd/relations");
  api.Forward<v1::ListCrowdPlayersRequest, v1::ListCrowdPlayersReply>("ListCrowdPlayers",
                                                                      "GET /v1/crowd/players");
  api.Forward<v1::SetCrowdSettingsRequest, v1::CrowdOverview>("SetCrowdSettings",
                                                              "POST /v1/crowd/settings");
  api.Forward<v1::ReviewRelationsRequest, v1::CrowdPlace>("ReviewRelations",
                                                          "POST /v1/crowd/reviews");
  api.Forward<v1::ExcludePlayerRequest, v1::CrowdOverview>("ExcludePlayer",
                                                           "POST /v1/crowd/exclusions");
  api.Forward<v1::RestoreCrowdVersionRequest, v1::CrowdOverview>("RestoreCrowdVersion",
                                                                 "POST /v1/crowd/restore");
}

}  // namespace diorama::gateway
