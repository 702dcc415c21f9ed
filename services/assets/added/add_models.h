#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "diorama/v1/expander.pb.h"
#include "platform/config/environment.h"
#include "services/assets/added/description.h"

namespace diorama::assets {

using Meanings = std::map<std::string, v1::Thing>;

Meanings MeaningsOf(const v1::LookUpThingsRequest& words, const v1::LookUpThingsReply& reply);

struct AddRequest {
  std::vector<std::filesystem::path> paths;  // As FindModels takes them.
  std::string library;
  Description defaults;
  // Those that facts know. A model's units and up axis are detected from their typical sizes.
  v1::ListPlacesReply known;
  // What the expander takes words for, of those that it knows. Without it, no thing has a front and
  // no word is known that facts lack.
  std::function<absl::StatusOr<Meanings>(const v1::LookUpThingsRequest&)> look_up;
};

struct Progress {
  const char* step = "";  // "reading" or "converting".
  size_t done = 0;
  size_t total = 0;
};
using OnProgress = std::function<void(const Progress&)>;

struct AddReport {
  struct Added {
    v1::StoredModel model;
    std::string file;                 // Within the folder or archive.
    Description description;          // What was said of it, and what was found.
    std::string reading = "no file";  // As in ConvertedModel.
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
// gets an id of its own. The files that it was read from are kept. `on_progress` is told of each,
// on any thread but never twice at once.
absl::StatusOr<AddReport> AddModels(const Environment& environment, const AddRequest& request,
                                    const OnProgress& on_progress = {});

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
