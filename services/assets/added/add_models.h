#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "diorama/v1/expander.pb.h"
#include "platform/config/environment.h"
#include "services/assets/added/description.h"

namespace diorama::assets {

struct AddRequest {
  std::vector<std::filesystem::path> paths;  // As FindModels takes them.
  std::string library;
  Description defaults;
  // Those that facts know. A model's units and up axis are detected from their typical sizes.
  v1::ListPlacesReply known;
};

struct AddReport {
  struct Added {
    v1::StoredModel model;
    std::string reading;  // As in ConvertedModel.
    bool replaced = false;
    bool is_known = false;  // A thing with a typical size has one of its names, or their head noun.

    std::string Line() const;  // For the user.
  };

  std::vector<Added> added;
  std::vector<std::string> refused;  // "path: why", each on one line.
  std::vector<std::string> notes;    // The same for what was left out of a model, and the like.
  std::vector<std::string> advice;   // On what was added, as a whole.
};

// Converts the models, and puts all that are sound into the library in one step. One replaces an
// earlier one that came from the same place, or has the same files or the same prefab; any other
// gets an id of its own. The files that it was read from are kept. `on_model` is told of each
// before it is read.
absl::StatusOr<AddReport> AddModels(
    const Environment& environment, const AddRequest& request,
    const std::function<void(size_t done, size_t total)>& on_model = {});

// Takes out models by id, or whole libraries by name, and returns how many models went.
// INVALID_ARGUMENT, and none goes, if one of `names` was never added.
absl::StatusOr<int> RemoveModels(const Environment& environment,
                                 const std::vector<std::string>& names);

// Writes the files that models were added from, and returns notes for the user. One model's go in
// `folder`, and those of several in a folder each. INVALID_ARGUMENT, and nothing is written, if a
// name was never added or another file is in the way.
absl::StatusOr<std::vector<std::string>> ExportModels(const Environment& environment,
                                                      const std::vector<std::string>& names,
                                                      const std::filesystem::path& folder);

}  // namespace diorama::assets
