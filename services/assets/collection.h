#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "services/assets/added/added_index.h"
#include "services/assets/library/curation.h"
#include "services/assets/library/library.h"
#include "services/assets/matching/matcher.h"

namespace diorama::assets {

// Libraries, searched as one. Immutable and thread-safe.
class Collection {
 public:
  using Libraries = std::vector<std::shared_ptr<const Library>>;

  struct Entry {
    std::shared_ptr<const Library> library;
    size_t index = 0;

    const Listing& listing() const { return library->listings()[index]; }
  };

  // What goes under one name.
  struct Summary {
    bool is_builtin = false;
    int models = 0;
    std::set<std::string> licences;
  };

  // The furniture libraries, the recipes and what users have added. FAILED_PRECONDITION if there
  // is neither furniture nor any added model.
  static absl::StatusOr<Collection> Open(const Environment& environment);

  // Of added models alone. `curation` gives the near things.
  Collection(const v1::AddedModels& models, const Environment& environment, Curation curation = {});

  // Nothing if no model has that id.
  std::optional<Entry> Find(const std::string& id) const;
  // For an id that is gone, as "recipes/fir tree" is: the recipe that has its name among others.
  std::optional<Entry> FindRenamed(const std::string& id) const;

  // Whether the library that an id or a source starts with is one of that kind.
  bool IsBuiltin(const std::string& source) const;
  bool IsAdded(const std::string& source) const;

  // INVALID_ARGUMENT for a library or licence that no model has.
  absl::StatusOr<Selection> Select(const v1::ModelFilter& filter) const;

  // The best first: what a thing's own `words` stand for, its place's `styles`, and their kindred.
  std::vector<std::string> StylesFor(const std::vector<std::string>& words,
                                     const std::vector<std::string>& styles) const;

  const Matcher& matcher() const { return matcher_; }
  const AddedIndex& added() const { return *added_; }
  const std::map<std::string, Summary>& summaries() const { return summaries_; }

  // Changes with any model, name or correction, and with `also_installed`.
  std::string Version(const std::string& also_installed) const;

 private:
  Collection(const Libraries& builtin, std::shared_ptr<const AddedIndex> added, Curation curation);

  std::shared_ptr<const AddedIndex> added_;
  absl::flat_hash_map<std::string, Entry> entries_;
  std::map<std::string, Summary> summaries_;
  Matcher matcher_;
  std::map<std::string, std::vector<std::string>> kindred_;
  std::string installed_;
  std::string edition_;
};

}  // namespace diorama::assets
