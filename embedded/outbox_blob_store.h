#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "platform/blobs/blob_store.h"

namespace diorama::embedded {

// Reads another store, and holds what is put in memory until it is taken. A command's GLBs and
// pictures go to the user's folder, so a copy in the cache would only fill the disk.
class OutboxBlobStore final : public BlobStore {
 public:
  explicit OutboxBlobStore(std::shared_ptr<BlobStore> below) : below_(std::move(below)) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override;
  absl::StatusOr<std::string> Get(const std::string& hash) override;
  bool Contains(const std::string& hash) override;

  // Each Put can be taken once.
  absl::StatusOr<std::string> Take(const std::string& hash);

 private:
  std::shared_ptr<BlobStore> below_;
  std::mutex mutex_;
  std::multimap<std::string, std::string> held_;
};

}  // namespace diorama::embedded
