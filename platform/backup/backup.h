// Copies all that cannot be made again, which is the store, the kept blobs and the pictures for
// placeholders, to one file and back. The file is the same for SQLite, Redis and a bucket, so it
// also moves state between them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/runner/backing.h"

namespace diorama {

struct BackupContents {
  int64_t records = 0;  // Values and stream entries.
  int64_t blobs = 0;
  int64_t pictures = 0;
  // Kept blobs that were found damaged, and so are not in the backup.
  std::vector<std::string> lost_blobs;
};

// The store as of one moment, with every blob that it names. Servers may go on using `backing`. It
// replaces an earlier backup, unless blobs are lost.
absl::StatusOr<BackupContents> BackUp(const Backing& backing, const std::filesystem::path& file);

// Reads all of it and changes nothing. INVALID_ARGUMENT if it is not a whole backup.
absl::StatusOr<BackupContents> CheckBackup(const std::filesystem::path& file);

// All or nothing. No server may be using `backing`, since each remembers some of what it has read.
// FAILED_PRECONDITION if the store holds anything, or a picture differs, unless that is to be
// `replaced`.
absl::StatusOr<BackupContents> Restore(const std::filesystem::path& file, const Backing& backing,
                                       bool replaced);

}  // namespace diorama
