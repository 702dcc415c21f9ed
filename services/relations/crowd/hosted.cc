#include "services/relations/crowd/hosted.h"

#include <memory>

#include "platform/rpc/binding.h"
#include "services/relations/crowd/handler.h"

namespace diorama::relations {
namespace {

absl::StatusOr<Service> BindCrowd(const Environment& environment, bool trust_flag) {
  ASSIGN_OR_RETURN(const std::shared_ptr<const CrowdHandler> handler,
                   CrowdHandler::Open(environment, trust_flag));
  return ServiceOf<CrowdHandler>(handler, "Crowd",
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

}  // namespace

Hosted HostCrowd() {
  const auto trust = std::make_shared<bool>(false);
  return {[trust](const Environment& environment) { return BindCrowd(environment, *trust); },
          Scope::kAdminister,
          {SwitchFlag("--trust-crowd", "HeartESP: let what players agree on into scenes unreviewed",
                      *trust)}};
}

}  // namespace diorama::relations
