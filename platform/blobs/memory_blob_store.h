#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <string>

#include "common/recent_cache.h"
#include "platform/blobs/blob_store.h"

namespace diorama {

// Blobs that last as long as the process, at most.
class MemoryBlobStore final : public BlobStore {
 public:
  // Past `max_bytes`, those used longest ago expire. Kept ones may fill as much again, and then
  // Keep is RESOURCE_EXHAUSTED.
  explicit MemoryBlobStore(size_t max_bytes) : recent_(max_bytes), room_to_keep_(max_bytes) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override;
  absl::StatusOr<std::string> Keep(std::string_view bytes) override;
  absl::StatusOr<std::string> Get(const std::string& hash) override;
  bool Contains(const std::string& hash) override;

 private:
  RecentCache<std::string> recent_;
  std::mutex mutex_;
  std::map<std::string, std::string> kept_;
  size_t room_to_keep_;
};

}  // namespace diorama
