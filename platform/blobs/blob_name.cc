#include "platform/blobs/blob_name.h"

#include "absl/strings/str_cat.h"
#include "platform/blobs/blob_store.h"
#include "platform/blobs/content_hash.h"

namespace diorama {

absl::StatusOr<std::string> NameBlob(std::string_view bytes) {
  if (bytes.size() <= kMaxBlobBytes) return ContentHash(bytes);
  return absl::InvalidArgumentError(
      absl::StrCat("a blob of ", bytes.size(), " bytes is over the limit of ", kMaxBlobBytes));
}

absl::Status CheckBlobName(const std::string& hash) {
  if (IsContentHash(hash)) return absl::OkStatus();
  return absl::InvalidArgumentError("a hash is 32 lower-case hex digits");
}

absl::Status NoSuchBlob(const std::string& hash) {
  return absl::NotFoundError(absl::StrCat("no blob ", hash));
}

}  // namespace diorama
