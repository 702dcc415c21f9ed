#pragma once

#include <filesystem>
#include <istream>
#include <memory>

#include "pipeline/scene_maker.h"

namespace diorama::pipeline {

inline constexpr char kManifestFile[] = "manifest.jsonl";
inline constexpr char kAnotherBatch[] = ": another batch is writing here; wait for it to end";

// Where a catalog is: a folder or a bucket, locked against other batches. Its files are named from
// there, like "kitchen-1/scene.glb". It records lines, each with its end, and whenever the process
// is killed, Recall gives that of each scene whose files may be there. Thread-safe.
class CatalogStorage {
 public:
  using ReadLines = std::function<absl::Status(std::istream& lines, const std::string& source)>;

  virtual ~CatalogStorage() = default;

  // Hands over the manifest and the journal that earlier runs left. Call it first, and then Settle.
  virtual absl::Status Recall(const ReadLines& read) = 0;
  // Stores `files` in the folder `id`, and records `line`. `replaces` if that id is held already.
  virtual absl::Status AddScene(const std::string& id, const std::vector<OutputFile>& files,
                                const std::string& line, bool replaces) = 0;
  virtual absl::Status AddFailure(const std::string& line) = 0;
  // Makes `manifest` the whole record.
  virtual absl::Status Settle(const std::string& manifest) = 0;

  // A file's path or URL, for the user.
  virtual std::string Locate(const std::string& name) const = 0;
  virtual absl::StatusOr<std::string> Read(const std::string& name) = 0;
  // All of it or nothing.
  virtual absl::Status Write(const std::string& name, std::string_view bytes) = 0;
  virtual void Remove(const std::string& name) = 0;
};

// The folder is made if need be. A scene's line goes to a journal before its files are written and
// to the manifest after, so the manifest names only whole scenes, and none of those is forgotten.
absl::StatusOr<std::unique_ptr<CatalogStorage>> OpenFolderStorage(
    const std::filesystem::path& folder);

}  // namespace diorama::pipeline
