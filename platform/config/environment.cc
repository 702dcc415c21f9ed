#include "platform/config/environment.h"

#include "common/parallel.h"
#include "platform/blobs/folder_blob_store.h"
#include "platform/store/sqlite_store.h"

namespace diorama {

Environment EmbeddedEnvironment(const Folders& folders) {
  return {.folders = folders,
          .blobs = std::make_shared<FolderBlobStore>(folders.home / "blobs"),
          .store = MakeSqliteStore(folders.home / "store.sqlite"),
          .threads = AvailableCores()};
}

}  // namespace diorama
