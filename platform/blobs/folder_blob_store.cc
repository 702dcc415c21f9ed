#include "platform/blobs/folder_blob_store.h"

#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <system_error>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/blobs/blob_store.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/draft_file.h"
#include "platform/files/files.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr char kKeptFolder[] = "kept";
// No write takes this long, so its writer is dead.
constexpr auto kAbandonedAfter = std::chrono::hours(1);

}  // namespace

absl::StatusOr<std::string> FolderBlobStore::Put(std::string_view bytes) {
  ASSIGN_OR_RETURN(std::string hash, NameBlob(bytes));
  added_bytes_ += bytes.size();
  if (added_bytes_ > max_bytes_ / 10) Trim();
  RETURN_IF_ERROR(WriteFileAtomically(PathOf(hash), bytes));
  return hash;
}

absl::StatusOr<std::string> FolderBlobStore::Keep(std::string_view bytes) {
  ASSIGN_OR_RETURN(std::string hash, NameBlob(bytes));
  RETURN_IF_ERROR(WriteFileDurably(KeptPathOf(hash), bytes));
  return hash;
}

absl::StatusOr<std::string> FolderBlobStore::Get(const std::string& hash) {
  RETURN_IF_ERROR(CheckBlobName(hash));
  for (const fs::path& path : {PathOf(hash), KeptPathOf(hash)}) {
    absl::StatusOr<std::string> bytes = ReadFile(path, kMaxBlobBytes);
    if (bytes.ok() ? ContentHash(*bytes) == hash : !absl::IsNotFound(bytes.status())) return bytes;
    // What is left of a kept blob stays, so that each backup reports the loss.
    if (std::error_code ignored; bytes.ok() && path == PathOf(hash)) fs::remove(path, ignored);
  }
  return NoSuchBlob(hash);
}

bool FolderBlobStore::Contains(const std::string& hash) {
  // Every scene asks after dozens, and a std::filesystem::path costs more than the system call.
  const auto is_in = [&](absl::string_view below) {
    struct stat about{};
    // A power cut leaves the newest files empty.
    return stat(absl::StrCat(folder_.string(), "/", below, "/", hash).c_str(), &about) == 0 &&
           S_ISREG(about.st_mode) && (about.st_size > 0 || hash == ContentHash(""));
  };
  return IsContentHash(hash) && (is_in(hash.substr(0, 2)) || is_in(kKeptFolder));
}

absl::StatusOr<std::vector<std::string>> FolderBlobStore::ListKept() const {
  std::vector<std::string> hashes;
  std::error_code error;
  for (fs::directory_iterator file(folder_ / kKeptFolder, error), end; !error && file != end;
       file.increment(error)) {
    if (IsContentHash(file->path().filename().string())) hashes.push_back(file->path().filename());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    return absl::PermissionDeniedError((folder_ / kKeptFolder).string() +
                                       ": cannot read: " + error.message());
  }
  std::ranges::sort(hashes);
  return hashes;
}

void FolderBlobStore::Trim() {
  added_bytes_ = 0;
  std::vector<std::tuple<fs::file_time_type, size_t, fs::path>> blobs;
  std::error_code error;
  for (fs::recursive_directory_iterator file(folder_, error), end; !error && file != end;
       file.increment(error)) {
    const std::string name = file->path().filename();
    if (name == kKeptFolder) file.disable_recursion_pending();
    std::error_code gone;  // Another process may be trimming too.
    if (name.starts_with(DraftFile::kPrefix) &&
        file->last_write_time(gone) < fs::file_time_type::clock::now() - kAbandonedAfter) {
      fs::remove(file->path(), gone);
    }
    if (!IsContentHash(name)) continue;
    const size_t size = file->file_size(gone);
    if (!gone) blobs.emplace_back(file->last_write_time(gone), size, file->path());
  }
  std::ranges::sort(blobs, std::greater());
  for (size_t newer_bytes = 0; const auto& [time, size, path] : blobs) {
    newer_bytes += size;
    if (newer_bytes > max_bytes_) fs::remove(path, error);
  }
}

fs::path FolderBlobStore::PathOf(const std::string& hash) const {
  return folder_ / hash.substr(0, 2) / hash;
}

fs::path FolderBlobStore::KeptPathOf(const std::string& hash) const {
  return folder_ / kKeptFolder / hash;
}

}  // namespace diorama
