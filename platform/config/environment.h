#pragma once

#include <memory>

#include "platform/blobs/blob_store.h"
#include "platform/config/folders.h"

namespace diorama {

// All that a service's handler is given, wherever it runs. Cheap to copy.
struct Environment {
  Folders folders;
  std::shared_ptr<BlobStore> blobs;
  int threads = 1;  // For one request.
};

// Blobs in a folder under `folders.home`, and all cores.
Environment EmbeddedEnvironment(const Folders& folders = FoldersFromEnvironment());

}  // namespace diorama
