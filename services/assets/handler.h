#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "platform/config/environment.h"
#include "services/assets/sourcing.h"

namespace diorama::assets {

// Answers the Assets service: see assets.proto. Thread-safe.
class Handler {
 public:
  // Reads the libraries' catalogs, and no model. FAILED_PRECONDITION if they are not installed.
  static absl::StatusOr<std::unique_ptr<Handler>> Open(
      const Environment& environment,
      const OnlineSettings& online = OnlineSettings::FromEnvironment());

  explicit Handler(Sources sources);

  absl::StatusOr<v1::ChooseModelsReply> ChooseModels(const v1::ChooseModelsRequest& request) const;
  absl::StatusOr<v1::BuildModelsReply> BuildModels(const v1::BuildModelsRequest& request) const;
  absl::StatusOr<v1::SearchModelsReply> SearchModels(const v1::SearchModelsRequest& request) const;
  absl::StatusOr<v1::LookUpThingsRequest> ListPackWords(const v1::ReadPackRequest& request) const;
  absl::StatusOr<v1::ReadPackReply> ReadPack(const v1::ReadPackRequest& request) const;

  // Of the libraries, recipes, tables, added models and pictures.
  const std::string& version() const { return version_; }

  const Collection& collection() const { return sources_.collection; }

 private:
  // Each added model records the version that holds it.
  absl::StatusOr<Models> Obtain(std::vector<ModelJob> jobs, BlobCheck check) const;

  absl::Status AddKit(const Sourcing& sourcing, v1::ChooseModelsReply& reply) const;

  Sources sources_;
  mutable ModelCache models_;
  std::string version_;
};

}  // namespace diorama::assets
