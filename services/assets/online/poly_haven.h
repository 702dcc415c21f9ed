#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "platform/config/environment.h"
#include "services/assets/matching/matcher.h"
#include "services/assets/online/web_source.h"

namespace diorama::assets {

// The CC0 models of polyhaven.com, for the length of one request. Its catalog is matched here, as a
// local one is, so it learns nothing of a scene but the models that are fetched. UNAVAILABLE says
// what is wrong with Poly Haven or one of its models. Not thread-safe.
class PolyHaven {
 public:
  PolyHaven(const OnlineSettings& settings, const Environment& environment);

  // The ids of up to `limit` models that the thing's names find, best first.
  absl::StatusOr<std::vector<std::string>> Search(const Wanted& wanted, size_t limit);

  // Downloads and converts a model, once. NOT_FOUND if the catalog has no such id.
  absl::StatusOr<v1::StoredModel> Fetch(const std::string& id);

 private:
  absl::Status LoadCatalog();
  // By their paths, with the model's own file as kModelFile.
  absl::StatusOr<std::map<std::string, std::string>> DownloadFiles(const std::string& slug);

  WebSource source_;
  std::shared_ptr<BlobStore> blobs_;
  std::map<std::string, Listing> listings_;      // By id. They have no sizes.
  std::map<std::string, std::string> editions_;  // By id.
  std::optional<Matcher> matcher_;
};

}  // namespace diorama::assets
