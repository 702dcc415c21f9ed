#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_set>
#include <utility>

#include "platform/blobs/blob_store.h"

namespace diorama {

// A store that a cluster shares, with a local copy of what this machine has read from it. A local
// store that fails only makes it slower.
class CachedBlobStore final : public BlobStore {
 public:
  CachedBlobStore(std::shared_ptr<BlobStore> shared, std::shared_ptr<BlobStore> local)
      : shared_(std::move(shared)), local_(std::move(local)) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override { return shared_->Put(bytes); }
  absl::StatusOr<std::string> Keep(std::string_view bytes) override { return shared_->Keep(bytes); }
  absl::StatusOr<std::string> Get(const std::string& hash) override;

  // Whether other machines could get it too, as of a few seconds ago.
  bool Contains(const std::string& hash) override;

 private:
  std::shared_ptr<BlobStore> shared_;
  std::shared_ptr<BlobStore> local_;
  std::mutex mutex_;
  std::unordered_set<std::string> seen_;
  std::chrono::steady_clock::time_point seen_since_;
};

}  // namespace diorama
