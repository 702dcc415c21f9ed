#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/batch/catalog_entries.h"
#include "cli/output_folder.h"

namespace diorama::cli {

// Where a catalog is: a folder or a bucket. Its files are named from there, like
// "kitchen-1/scene.glb". Whenever the process is killed, Recall names each scene
// whose files may be there.
// Thread-safe.
class CatalogStorage {
 public:
  virtual ~CatalogStorage() = default;

  // What earlier runs left. Call it first.
  virtual absl::StatusOr<HeldScenes> Recall() = 0;
  // Stores `files` in the entry's folder, and records it. `replaces` if that id is held already.
  virtual absl::Status AddScene(const v1::CatalogEntry& entry, const std::vector<OutputFile>& files,
                                bool replaces) = 0;
  virtual absl::Status AddFailure(const v1::CatalogEntry& entry) = 0;
  // Makes `manifest` the whole record.
  virtual absl::Status Settle(const std::string& manifest) = 0;

  // A file's path or URL, for the user.
  virtual std::string Locate(const std::string& name) const = 0;
  virtual absl::StatusOr<std::string> Read(const std::string& name) = 0;
  // All of it or nothing.
  virtual absl::Status Write(const std::string& name, std::string_view bytes) = 0;
  virtual void Remove(const std::string& name) = 0;
};

}  // namespace diorama::cli
