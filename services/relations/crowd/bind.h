#pragma once

#include "platform/rpc/binding.h"
#include "services/relations/crowd/handler.h"

namespace diorama::relations {

inline absl::StatusOr<Service> BindCrowd(const Environment& environment) {
  return BindHandler<CrowdHandler>(environment, "Crowd",
                                   {
                                       {"GetCrowdOverview", &CrowdHandler::GetCrowdOverview},
                                       {"GetCrowdPlace", &CrowdHandler::GetCrowdPlace},
                                       {"ListCrowdPlayers", &CrowdHandler::ListCrowdPlayers},
                                       {"SetCrowdSettings", &CrowdHandler::SetCrowdSettings},
                                       {"ReviewRelations", &CrowdHandler::ReviewRelations},
                                       {"ExcludePlayer", &CrowdHandler::ExcludePlayer},
                                       {"RestoreCrowdVersion", &CrowdHandler::RestoreCrowdVersion},
                                   });
}

}  // namespace diorama::relations
