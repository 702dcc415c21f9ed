#include "platform/blobs/cached_blob_store.h"

namespace diorama {
namespace {

// Every scene asks after dozens of models, and mostly the same ones. A blob that was just used is
// the last to expire, so it is still there this much later.
constexpr auto kSeenLifetime = std::chrono::seconds(2);

}  // namespace

absl::StatusOr<std::string> CachedBlobStore::Get(const std::string& hash) {
  if (absl::StatusOr<std::string> bytes = local_->Get(hash); bytes.ok()) return bytes;
  absl::StatusOr<std::string> bytes = shared_->Get(hash);
  if (bytes.ok()) {
    local_->Put(*bytes).IgnoreError();
  } else {
    const std::lock_guard lock(mutex_);
    seen_.erase(hash);
  }
  return bytes;
}

bool CachedBlobStore::Contains(const std::string& hash) {
  std::unique_lock lock(mutex_);
  if (const auto now = std::chrono::steady_clock::now(); now - seen_since_ > kSeenLifetime) {
    seen_.clear();
    seen_since_ = now;
  }
  if (seen_.contains(hash)) return true;
  lock.unlock();
  if (!shared_->Contains(hash)) return false;
  lock.lock();
  seen_.insert(hash);
  return true;
}

}  // namespace diorama
