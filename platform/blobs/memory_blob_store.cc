#include "platform/blobs/memory_blob_store.h"

#include <memory>

namespace diorama {

absl::StatusOr<std::string> MemoryBlobStore::Put(std::string_view bytes) {
  ASSIGN_OR_RETURN(std::string hash, NameBlob(bytes));
  recent_.Keep(hash, std::make_shared<const std::string>(bytes), bytes.size());
  return hash;
}

absl::StatusOr<std::string> MemoryBlobStore::Keep(std::string_view bytes) {
  ASSIGN_OR_RETURN(std::string hash, NameBlob(bytes));
  const std::lock_guard lock(mutex_);
  if (kept_.contains(hash)) return hash;
  if (bytes.size() > room_to_keep_) {
    return absl::ResourceExhaustedError("no more can be kept in memory; give a home folder");
  }
  room_to_keep_ -= bytes.size();
  kept_.emplace(hash, bytes);
  return hash;
}

absl::StatusOr<std::string> MemoryBlobStore::Get(const std::string& hash) {
  RETURN_IF_ERROR(CheckBlobName(hash));
  if (const auto bytes = recent_.Find(hash)) return *bytes;
  const std::lock_guard lock(mutex_);
  if (const auto found = kept_.find(hash); found != kept_.end()) return found->second;
  return NoSuchBlob(hash);
}

bool MemoryBlobStore::Contains(const std::string& hash) {
  if (recent_.Find(hash) != nullptr) return true;
  const std::lock_guard lock(mutex_);
  return kept_.contains(hash);
}

}  // namespace diorama
