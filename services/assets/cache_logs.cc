#include "services/assets/cache_logs.h"

#include <charconv>
#include <fstream>
#include <string_view>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"

namespace diorama::assets {
namespace {

// An entry is "@NAME SIZE CHECKSUM" and its bytes. Its name is the hash of its key, and the first
// two digits of that name its file.
constexpr size_t kFileDigits = 2;
constexpr size_t kChecksumBytes = 32;
// The limit is kept after a write, and several may come at once.
constexpr size_t kMaxReadBytes = 16 * CacheLogs::kMaxLogBytes;

std::string StartOfEntry(const std::string& name) { return absl::StrCat("@", name, " "); }

// It searches and does not walk the entries, so damage to one hides no other.
std::optional<std::string> FindEntry(std::string_view log, const std::string& name) {
  const std::string start = StartOfEntry(name);
  for (size_t at = log.find(start); at != std::string_view::npos; at = log.find(start)) {
    log.remove_prefix(at + start.size());
    size_t size = 0;
    const size_t checksum =
        std::from_chars(log.data(), log.data() + log.size(), size).ptr + 1 - log.data();
    if (checksum + kChecksumBytes > log.size()) break;
    const std::string_view bytes = log.substr(checksum + kChecksumBytes, size);
    if (log.substr(checksum).starts_with(ContentHash(bytes))) return std::string(bytes);
  }
  return std::nullopt;
}

}  // namespace

std::filesystem::path CacheLogs::PathOf(const std::string& name) const {
  return folder_ / name.substr(0, kFileDigits);
}

std::optional<std::string> CacheLogs::Read(const std::string& key) {
  if (folder_.empty()) return std::nullopt;
  const std::string name = ContentHash(key);
  Log& log = logs_[std::stoul(name.substr(0, kFileDigits), nullptr, 16)];
  const std::lock_guard lock(log.mutex);
  if (std::optional<std::string> bytes = FindEntry(log.text, name)) return bytes;
  // It may have been added since.
  log.text = ReadFile(PathOf(name), kMaxReadBytes).value_or("");
  return FindEntry(log.text, name);
}

void CacheLogs::Write(const std::string& key, const std::string& bytes) const {
  if (folder_.empty()) return;
  const std::string name = ContentHash(key);
  const std::filesystem::path path = PathOf(name);
  std::ofstream file(path, std::ios::app | std::ios::binary);
  if (std::error_code ignored; !file.is_open()) {
    std::filesystem::create_directories(folder_, ignored);
    file.open(path, std::ios::app | std::ios::binary);
  }
  file << absl::StrCat(StartOfEntry(name), bytes.size(), " ", ContentHash(bytes), bytes)
       << std::flush;
  if (std::cmp_less_equal(static_cast<std::streamoff>(file.tellp()), kMaxLogBytes)) return;
  file.close();
  const std::string text = ReadFile(path, kMaxReadBytes).value_or("");
  WriteFileAtomically(path, std::string_view(text).substr(text.size() / 2)).IgnoreError();
}

}  // namespace diorama::assets
