#pragma once

#include <filesystem>
#include <memory>

#include "platform/store/store.h"

namespace diorama {

// A store in one SQLite file, which is made or opened on first use.
std::shared_ptr<Store> MakeSqliteStore(std::filesystem::path file);

}  // namespace diorama
