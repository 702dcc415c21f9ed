#pragma once

#include <filesystem>
#include <utility>

#include "platform/blobs/blob_store.h"

namespace diorama {

// One file for each blob. The folder is made by the first Put.
class FolderBlobStore final : public BlobStore {
 public:
  explicit FolderBlobStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override;
  absl::StatusOr<std::string> Get(const std::string& hash) override;
  bool Contains(const std::string& hash) override;

 private:
  std::filesystem::path PathOf(const std::string& hash) const;

  std::filesystem::path folder_;
};

}  // namespace diorama
