#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "platform/config/folders.h"
#include "services/assets/library/library.h"
#include "services/assets/matching/matcher.h"

namespace diorama::assets {

// All the libraries as one. Immutable and thread-safe.
class Collection {
 public:
  struct Entry {
    const Library* library = nullptr;
    size_t index = 0;

    const Listing& listing() const { return library->listings()[index]; }
  };

  // The recipes and the furniture libraries. FAILED_PRECONDITION if those are not installed.
  static absl::StatusOr<Collection> Open(const Folders& folders);

  // Null if no model has that id.
  const Entry* Find(const std::string& id) const;

  const Matcher& matcher() const { return matcher_; }

  // Changes with any model, name or correction.
  const std::string& version() const { return version_; }

 private:
  using Libraries = std::vector<std::shared_ptr<const Library>>;

  Collection(Libraries libraries, std::vector<std::string> periods, const std::string& edition);

  Libraries libraries_;
  absl::flat_hash_map<std::string, Entry> entries_;
  Matcher matcher_;
  std::string version_;
};

}  // namespace diorama::assets
