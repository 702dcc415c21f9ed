#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "platform/store/snapshot.h"
#include "platform/store/store.h"

namespace diorama {

// In place of a file: nothing is written, and the store holds up to 256 MiB.
inline constexpr char kStoreInMemory[] = ":memory:";

// A store in one SQLite file, which is made or opened on first use.
std::shared_ptr<Store> MakeSqliteStore(std::filesystem::path file);

// What that store holds at one moment, without the values whose keys start with `left_out`. It
// keeps no other user of the file waiting. DATA_LOSS if any part of the file is damaged.
absl::Status SnapshotSqliteStore(const std::filesystem::path& file, const std::string& left_out,
                                 const TakeItem& take);

}  // namespace diorama
