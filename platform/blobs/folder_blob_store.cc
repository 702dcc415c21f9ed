#include "platform/blobs/folder_blob_store.h"

#include <system_error>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"

namespace diorama {

absl::StatusOr<std::string> FolderBlobStore::Put(std::string_view bytes) {
  if (bytes.size() > kMaxBlobBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("a blob of ", bytes.size(), " bytes is over the limit of ", kMaxBlobBytes));
  }
  std::string hash = ContentHash(bytes);
  RETURN_IF_ERROR(WriteFileAtomically(PathOf(hash), bytes));
  return hash;
}

absl::StatusOr<std::string> FolderBlobStore::Get(const std::string& hash) {
  if (!IsContentHash(hash)) return absl::InvalidArgumentError("a hash is 32 lower-case hex digits");
  absl::StatusOr<std::string> bytes = ReadFile(PathOf(hash), kMaxBlobBytes);
  if (!bytes.ok() && !absl::IsNotFound(bytes.status())) return bytes;
  if (bytes.ok() && ContentHash(*bytes) == hash) return bytes;
  if (std::error_code ignored; bytes.ok()) std::filesystem::remove(PathOf(hash), ignored);
  return absl::NotFoundError(absl::StrCat("no blob ", hash));
}

bool FolderBlobStore::Contains(const std::string& hash) {
  std::error_code ignored;
  return IsContentHash(hash) && std::filesystem::exists(PathOf(hash), ignored);
}

std::filesystem::path FolderBlobStore::PathOf(const std::string& hash) const {
  return folder_ / hash.substr(0, 2) / hash;
}

}  // namespace diorama
