// A pack that comes as blobs, for the studio's review.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "services/assets/added/add_models.h"

namespace diorama::assets {

// A folder of its own with the request's files and manifest in it, which goes with this object.
class UnpackedPack {
 public:
  UnpackedPack() = default;
  ~UnpackedPack();
  UnpackedPack(const UnpackedPack&) = delete;
  UnpackedPack& operator=(const UnpackedPack&) = delete;

  // Once. INVALID_ARGUMENT for a path that is not relative and plain, and NOT_FOUND for a file
  // whose blob has expired.
  absl::StatusOr<AddRequest> Unpack(const v1::ReadPackRequest& request, BlobStore& blobs);

  // Without this folder's own path, wherever that is in `message`.
  std::string AsGiven(const std::string& message) const;

 private:
  std::filesystem::path folder_;
  std::string loose_;  // The folder in that for files that came in none.
};

// What a manifest says of one of a report's models, by column, so that it is added the same again.
std::map<std::string, std::string> ManifestRow(const AddReport::Added& added);

// The text of a models.csv for the pack's folder.
std::string WriteManifest(const AddReport& report);

}  // namespace diorama::assets
