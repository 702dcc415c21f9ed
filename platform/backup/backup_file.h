// A backup is the line "diorama backup 2", where 2 is its format, and then records:
//
//   kind          a byte: a StoredItem::Kind, or 'E' for the last record
//   three numbers little-endian, 8 bytes each: the sizes of the name and the value, and the expiry
//   name, value   The last record's value is a checksum of all the others.
#pragma once

#include <filesystem>
#include <istream>
#include <string>

#include "absl/status/status.h"
#include "platform/files/draft_file.h"
#include "platform/store/snapshot.h"

namespace diorama {

// Nothing is at `path` until Finish succeeds. Only its owner may read it, as a store has secrets.
class BackupWriter {
 public:
  explicit BackupWriter(std::filesystem::path path);

  absl::Status Add(const StoredItem& item);
  absl::Status Finish();

 private:
  DraftFile file_;
  std::string unwritten_;
  std::string checksum_;
};

// Gives each item to `take`. Damage may show only at the end, so nothing taken is to be trusted
// until this returns OK. INVALID_ARGUMENT starts with `source`.
absl::Status ReadBackup(std::istream& bytes, const std::string& source, const TakeItem& take);

// Whether the file starts as a backup of any format does.
bool IsBackup(const std::filesystem::path& path);

}  // namespace diorama
