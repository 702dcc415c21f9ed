#include "services/assets/cache_folder.h"

#include <system_error>

#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"

namespace diorama::assets {
namespace {

// A file is a hash of the rest of it, and then the rest.
constexpr size_t kChecksumBytes = 32;
constexpr size_t kMaxFileBytes = size_t{64} << 20;

}  // namespace

std::optional<CacheFolder::Entry> CacheFolder::Read(const std::string& key) const {
  if (folder_.empty()) return std::nullopt;
  const std::filesystem::path path = folder_ / ContentHash(key);
  const absl::StatusOr<std::string> file = ReadFile(path, kMaxFileBytes);
  if (!file.ok() || file->size() < kChecksumBytes) return std::nullopt;
  Entry entry{file->substr(kChecksumBytes)};
  std::error_code error;
  const auto written = std::filesystem::last_write_time(path, error);
  if (error || !file->starts_with(ContentHash(entry.bytes))) return std::nullopt;
  entry.age = std::chrono::floor<std::chrono::seconds>(std::chrono::file_clock::now() - written);
  return entry;
}

void CacheFolder::Write(const std::string& key, const std::string& bytes) const {
  if (folder_.empty()) return;
  WriteFileAtomically(folder_ / ContentHash(key), ContentHash(bytes) + bytes).IgnoreError();
}

}  // namespace diorama::assets
