#pragma once

#include <memory>
#include <string>
#include <thread>

#include "absl/status/statusor.h"
#include "diorama/v1/crowd.pb.h"
#include "platform/config/environment.h"
#include "services/relations/crowd/curator.h"

namespace diorama::relations {

// The Crowd service of crowd.proto. While it lives, it also counts new votes. Thread-safe.
class CrowdHandler {
 public:
  // `trust_flag` sets `trust_crowd` if it differs from the last server's. So a restart, or one more
  // replica, does not overrule what an operator has chosen since.
  static absl::StatusOr<std::unique_ptr<CrowdHandler>> Open(const Environment& environment,
                                                            bool trust_flag = false);

  CrowdHandler(facts::Facts facts, std::shared_ptr<Store> store);

  absl::StatusOr<v1::CrowdOverview> GetCrowdOverview(
      const v1::GetCrowdOverviewRequest& request) const;
  absl::StatusOr<v1::CrowdPlace> GetCrowdPlace(const v1::GetCrowdPlaceRequest& request) const;
  absl::StatusOr<v1::ListCrowdPlayersReply> ListCrowdPlayers(
      const v1::ListCrowdPlayersRequest& request) const;

  absl::StatusOr<v1::CrowdOverview> SetCrowdSettings(
      const v1::SetCrowdSettingsRequest& request) const;
  absl::StatusOr<v1::CrowdPlace> ReviewRelations(const v1::ReviewRelationsRequest& request) const;
  absl::StatusOr<v1::CrowdOverview> ExcludePlayer(const v1::ExcludePlayerRequest& request) const;
  absl::StatusOr<v1::CrowdOverview> RestoreCrowdVersion(
      const v1::RestoreCrowdVersionRequest& request) const;

 private:
  absl::StatusOr<v1::CrowdOverview> OverviewOf(const Curator::Result& counted) const;
  absl::StatusOr<v1::CrowdPlace> PlaceOf(const Curator::Result& counted,
                                         const std::string& name) const;
  void KeepCounting(const std::stop_token& stop);

  const facts::Facts facts_;
  const std::shared_ptr<Store> store_;
  mutable Curator curator_;
  std::jthread counter_;
};

}  // namespace diorama::relations
