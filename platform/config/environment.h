#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "platform/blobs/blob_store.h"
#include "platform/config/folders.h"
#include "platform/store/store.h"

namespace diorama {

// All that a service's handler is given, wherever it runs. Cheap to copy.
struct Environment {
  Folders folders;
  std::shared_ptr<BlobStore> blobs;
  std::shared_ptr<Store> store;
  int threads = 1;  // For one request.
  // Whether a handler may keep a thread of its own at work between calls.
  bool works_in_background = true;
};

// Blobs in a folder and a store in SQLite, both under `folders.home`, and all cores. With no home
// they are in memory, and bounded. What users have added comes from `folders.bundle`, if that is
// set; if it cannot be opened, each use of the store says why.
Environment EmbeddedEnvironment(const Folders& folders = FoldersFromEnvironment());

// The same for a program that Diorama is a part of. An empty `bundle` means the installed data, as
// the command finds it. With an empty `home` nothing is written. `threads` is 0 for all cores.
// INVALID_ARGUMENT if `bundle` is none, FAILED_PRECONDITION if it is in a newer format, and
// DATA_LOSS if it is damaged.
absl::StatusOr<Environment> LibraryEnvironment(const std::filesystem::path& bundle,
                                               const std::filesystem::path& home, int threads);

}  // namespace diorama
