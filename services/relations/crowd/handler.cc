#include "services/relations/crowd/handler.h"

#include <algorithm>
#include <utility>

#include "common/status.h"
#include "platform/knowledge/facts_files.h"
#include "platform/rpc/call.h"
#include "platform/telemetry/log.h"
#include "services/relations/consensus/claim.h"

namespace diorama::relations {
namespace {

constexpr Clock::duration kCountEvery = std::chrono::seconds(1);
// A count that takes long is followed by a longer rest, so that it uses a fifth of a core at most.
constexpr int kRestPerWork = 4;

}  // namespace

absl::StatusOr<std::unique_ptr<CrowdHandler>> CrowdHandler::Open(const Environment& environment,
                                                                 bool trust_flag) {
  ASSIGN_OR_RETURN(LoadedFacts loaded, CurrentFacts(environment));
  auto handler = std::make_unique<CrowdHandler>(std::move(loaded.facts), environment.store);
  ASSIGN_OR_RETURN(const Curation curation, ReadCuration(*environment.store));
  if (!curation.outdated && curation.rules.trust_flag == trust_flag) return handler;
  const auto heed_flag = [&](Rules& rules, ClaimsByPlace&) {
    if (std::exchange(rules.trust_flag, trust_flag) != trust_flag) {
      rules.settings.trust_crowd = trust_flag;
    }
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(handler->curator_.Amend("settings", heed_flag).status());
  return handler;
}

CrowdHandler::CrowdHandler(facts::Facts facts, std::shared_ptr<Store> store)
    : facts_(std::move(facts)),
      store_(std::move(store)),
      curator_(facts_, store_),
      counter_([this](const std::stop_token& stop) { KeepCounting(stop); }) {}

absl::StatusOr<v1::CrowdOverview> CrowdHandler::GetCrowdOverview(
    const v1::GetCrowdOverviewRequest& /*request*/) const {
  return OverviewOf(curator_.Count());
}

absl::StatusOr<v1::CrowdPlace> CrowdHandler::GetCrowdPlace(
    const v1::GetCrowdPlaceRequest& request) const {
  RETURN_IF_ERROR(CheckVoteName("place", request.place()));
  return PlaceOf(curator_.Count(), request.place());
}

void CrowdHandler::KeepCounting(const std::stop_token& stop) {
  for (Clock::duration rest = kCountEvery; Call{stop}.Sleep(rest).ok();) {
    const Clock::time_point start = Clock::now();
    const absl::Status status = curator_.CountIfDue();
    if (!status.ok()) LogFailure("count the votes", status);
    rest = status.ok() ? std::max(kCountEvery, (Clock::now() - start) * kRestPerWork) : kCountEvery;
  }
}

}  // namespace diorama::relations
