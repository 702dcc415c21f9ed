// All that a Store holds at one moment, for a backup.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/status.h"

namespace diorama {

// Starts the keys of the gateway's cached results: up to a million, which can be made again.
inline constexpr char kCachedResults[] = "result/";

struct StoredItem {
  // The letters are written in backups.
  enum class Kind : char { kValue = 'V', kStreamEntry = 'S', kKeptBlob = 'B', kPicture = 'P' };

  Kind kind = Kind::kValue;
  std::string name;  // The key, the stream, the hash, or the path in the folder of pictures.
  std::string value;
  int64_t expires_ms = 0;  // Since 1970; 0 for never.
};

// Gets each stream's entries in order. Its first error ends the snapshot.
using TakeItem = std::function<absl::Status(StoredItem)>;

}  // namespace diorama
