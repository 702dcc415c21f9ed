#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"
#include "diorama/v1/model.pb.h"
#include "platform/config/environment.h"
#include "services/assets/cache_folder.h"

namespace diorama::assets {

// One model to make.
struct ModelJob {
  // All that is known before it is built: everything but its hash, surfaces and triangles.
  v1::Model model;
  // With the model's source and size, it settles what `build` gives.
  std::string fingerprint;
  std::function<absl::StatusOr<Mesh>()> build;
};

// Builds each model once. Its GLB is a blob, and what was found from its mesh is a file in an index
// under the home folder. Either may be lost or damaged at any time, and is then made again. Any
// number of threads and processes may share them.
class ModelCache {
 public:
  enum class Check {
    kBlobExists,
    kBlobIsSound,  // Reads it.
  };

  explicit ModelCache(const Environment& environment);

  // One for each job. Those that are not in the cache are built in parallel.
  absl::StatusOr<std::vector<v1::Model>> Obtain(const std::vector<ModelJob>& jobs,
                                                Check check) const;

 private:
  // NOT_FOUND if it must be built.
  absl::StatusOr<v1::Model> Recall(const std::string& key, Check check) const;
  absl::StatusOr<v1::Model> Build(const std::string& key, const ModelJob& job) const;

  CacheFolder index_;
  std::shared_ptr<BlobStore> blobs_;
  int threads_;
};

}  // namespace diorama::assets
