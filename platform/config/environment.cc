#include "platform/config/environment.h"

#include <system_error>

#include "common/parallel.h"
#include "platform/blobs/folder_blob_store.h"
#include "platform/blobs/memory_blob_store.h"
#include "platform/config/bundle.h"
#include "platform/store/editions.h"
#include "platform/store/sqlite_store.h"

namespace diorama {
namespace {

// The models of some thirty rooms, or of a few large buildings.
constexpr size_t kBlobBytesInMemory = size_t{96} << 20;

Environment Open(const Folders& folders, int threads) {
  Environment environment{.folders = folders, .threads = threads};
  if (folders.home.empty()) {
    environment.blobs = std::make_shared<MemoryBlobStore>(kBlobBytesInMemory);
    environment.store = MakeSqliteStore(kStoreInMemory);
  } else {
    environment.blobs = std::make_shared<FolderBlobStore>(folders.home / "blobs");
    environment.store = MakeSqliteStore(folders.home / "store.sqlite");
  }
  return WithBundle(environment);
}

// The program may change its working folder later.
std::filesystem::path Absolute(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path absolute = std::filesystem::absolute(path, error);
  return path.empty() || error ? path : absolute;
}

}  // namespace

Environment EmbeddedEnvironment(const Folders& folders) { return Open(folders, AvailableCores()); }

absl::StatusOr<Environment> LibraryEnvironment(const std::filesystem::path& bundle,
                                               const std::filesystem::path& home, int threads) {
  Folders folders = bundle.empty() ? FoldersFromEnvironment() : FoldersOfBundle(Absolute(bundle));
  folders.home = Absolute(home);
  Environment environment = Open(folders, threads > 0 ? threads : AvailableCores());
  environment.works_in_background = false;
  // Its first use checks the bundle, and opens the home's store if there is no bundle.
  RETURN_IF_ERROR(environment.store->Get(kCurrentEdition).status());
  return environment;
}

}  // namespace diorama
