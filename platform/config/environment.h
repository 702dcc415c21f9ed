#pragma once

#include <memory>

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

// Blobs in a folder and a store in SQLite, both under `folders.home`, and all cores.
Environment EmbeddedEnvironment(const Folders& folders = FoldersFromEnvironment());

}  // namespace diorama
