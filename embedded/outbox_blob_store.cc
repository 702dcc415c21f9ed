#include "embedded/outbox_blob_store.h"

#include "platform/blobs/content_hash.h"

namespace diorama::embedded {

absl::StatusOr<std::string> OutboxBlobStore::Put(std::string_view bytes) {
  std::string hash = ContentHash(bytes);
  const std::lock_guard lock(mutex_);
  held_.emplace(hash, bytes);
  return hash;
}

absl::StatusOr<std::string> OutboxBlobStore::Get(const std::string& hash) {
  if (const std::lock_guard lock(mutex_); held_.contains(hash)) return held_.find(hash)->second;
  return below_->Get(hash);
}

bool OutboxBlobStore::Contains(const std::string& hash) {
  if (const std::lock_guard lock(mutex_); held_.contains(hash)) return true;
  return below_->Contains(hash);
}

absl::StatusOr<std::string> OutboxBlobStore::Take(const std::string& hash) {
  if (const std::lock_guard lock(mutex_); auto node = held_.extract(hash)) {
    return std::move(node.mapped());
  }
  return below_->Get(hash);
}

}  // namespace diorama::embedded
