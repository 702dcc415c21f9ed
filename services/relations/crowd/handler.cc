#include "services/relations/crowd/handler.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/rpc/call.h"
#include "platform/telemetry/log.h"
#include "services/relations/consensus/naming.h"
#include "services/relations/crowd/decisions.h"
#include "services/relations/crowd/reports.h"
#include "services/relations/current_facts.h"
#include "services/relations/record/accepted.h"

namespace diorama::relations {
namespace {

constexpr Clock::duration kCountEvery = std::chrono::seconds(1);
// A count that takes long is followed by a longer rest, so that it uses a fifth of a core at most.
constexpr int kRestPerWork = 4;
constexpr int kPlayersListed = 100;
constexpr int kMostPlayersListed = 1000;

}  // namespace

absl::StatusOr<std::unique_ptr<CrowdHandler>> CrowdHandler::Open(const Environment& environment,
                                                                 bool trust_flag) {
  ASSIGN_OR_RETURN(facts::Facts facts, CurrentFacts(environment));
  auto handler = std::make_unique<CrowdHandler>(std::move(facts), environment.store);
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

absl::StatusOr<v1::ListCrowdPlayersReply> CrowdHandler::ListCrowdPlayers(
    const v1::ListCrowdPlayersRequest& request) const {
  if (request.limit() < 0 || request.limit() > kMostPlayersListed) {
    return absl::InvalidArgumentError(
        absl::StrCat("limit is ", request.limit(), "; it must be from 1 to ", kMostPlayersListed));
  }
  ASSIGN_OR_RETURN(const auto census, curator_.Count());
  return ReportPlayers(*census, *store_, request.search(),
                       request.limit() > 0 ? request.limit() : kPlayersListed);
}

absl::StatusOr<v1::CrowdOverview> CrowdHandler::SetCrowdSettings(
    const v1::SetCrowdSettingsRequest& request) const {
  return OverviewOf(curator_.Amend("settings", [&](Rules& rules, ClaimsByPlace&) {
    return ApplySettings(request, rules.settings);
  }));
}

absl::StatusOr<v1::CrowdPlace> CrowdHandler::ReviewRelations(
    const v1::ReviewRelationsRequest& request) const {
  const auto review = [&](Rules& rules, ClaimsByPlace& standing) {
    return ApplyReviews(request, facts_, rules, standing);
  };
  return PlaceOf(curator_.Amend("review", review), request.place());
}

absl::StatusOr<v1::CrowdOverview> CrowdHandler::ExcludePlayer(
    const v1::ExcludePlayerRequest& request) const {
  return OverviewOf(curator_.Amend(
      "exclusion", [&](Rules& rules, ClaimsByPlace&) { return ApplyExclusion(request, rules); }));
}

absl::StatusOr<v1::CrowdOverview> CrowdHandler::RestoreCrowdVersion(
    const v1::RestoreCrowdVersionRequest& request) const {
  ASSIGN_OR_RETURN(const ClaimsByPlace version, ReadVersion(*store_, request.id()));
  return OverviewOf(curator_.Amend("restore", [&](Rules& rules, ClaimsByPlace& standing) {
    ApplyRestoration(version, rules, standing);
    return absl::OkStatus();
  }));
}

absl::StatusOr<v1::CrowdOverview> CrowdHandler::OverviewOf(const Curator::Result& census) const {
  RETURN_IF_ERROR(census.status());
  return ReportOverview(**census, facts_, *store_);
}

absl::StatusOr<v1::CrowdPlace> CrowdHandler::PlaceOf(const Curator::Result& census,
                                                     const std::string& place) const {
  RETURN_IF_ERROR(census.status());
  return ReportPlace(**census, facts_, *store_, OwnName(facts_.places(), place));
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
