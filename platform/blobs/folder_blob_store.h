#pragma once

#include <atomic>
#include <filesystem>
#include <limits>
#include <utility>
#include <vector>

#include "platform/blobs/blob_store.h"

namespace diorama {

// One file for each blob. The folder is made by the first Put.
class FolderBlobStore final : public BlobStore {
 public:
  // Past about `max_bytes`, the oldest blobs are deleted. Kept ones are not counted.
  explicit FolderBlobStore(std::filesystem::path folder,
                           size_t max_bytes = std::numeric_limits<size_t>::max())
      : folder_(std::move(folder)), max_bytes_(max_bytes) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override;
  absl::StatusOr<std::string> Keep(std::string_view bytes) override;
  absl::StatusOr<std::string> Get(const std::string& hash) override;
  bool Contains(const std::string& hash) override;

  // The hashes of those that never expire, in order.
  absl::StatusOr<std::vector<std::string>> ListKept() const;
  std::filesystem::path KeptPathOf(const std::string& hash) const;

  // Deletes what is over the limit now, and old drafts that a kill left. Put does so whenever it
  // has added a tenth of the limit.
  void Trim();

 private:
  std::filesystem::path PathOf(const std::string& hash) const;

  std::filesystem::path folder_;
  size_t max_bytes_;
  std::atomic<size_t> added_bytes_ = 0;
};

}  // namespace diorama
