#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"
#include "common/recent_cache.h"
#include "diorama/v1/model.pb.h"
#include "platform/config/environment.h"
#include "services/assets/cache_logs.h"
#include "services/assets/finish/finish.h"

namespace diorama::assets {

// One model to make.
struct ModelJob {
  // All that is known before it is built: everything but its hash, surfaces and triangles.
  v1::Model model;
  // With the model's source and size, it settles what `build` gives.
  std::string fingerprint;
  std::function<absl::StatusOr<Mesh>()> build;
  float holds = 0;  // As in Listing.
  // Laid on what `build` gives. The part of it that changes this model joins the model's source.
  Finish finish;
  // As in v1::ModelChoice.
  bool stands_in = false;
  bool keeps_size = false;
};

enum class BlobCheck {
  kExists,
  kIsSound,  // Reads it.
};

using Models = google::protobuf::RepeatedPtrField<v1::Model>;

// Each model is built once, and repainted once for each finish. Its GLB is a blob, and what was
// found from its mesh is in memory and in a file under the home folder. Any of them may be lost or
// damaged at any time, and is then made again. Threads may share one, and processes its files.
class ModelCache {
 public:
  explicit ModelCache(const Environment& environment);

  // A model for each job. Those that are missing are made in parallel.
  absl::StatusOr<Models> Obtain(std::vector<ModelJob> jobs, BlobCheck check);

 private:
  using Found = std::shared_ptr<const v1::Model>;
  struct Order;

  // Each is null if it must be made. The first does not ask whether its blob is there.
  Found Recall(const std::string& key);
  absl::StatusOr<Found> RecallWithBlob(const std::string& key, BlobCheck check);
  Found Remember(const std::string& key, v1::Model model);

  // For orders that differ at most in their finish. Without `makes`, it only recalls.
  absl::Status Fill(std::span<Order* const> orders, BlobCheck check, bool makes);

  const std::shared_ptr<BlobStore> blobs_;
  const int threads_;
  CacheLogs files_;
  RecentCache<v1::Model> recent_;
};

}  // namespace diorama::assets
