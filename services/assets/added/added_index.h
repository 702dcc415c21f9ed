#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/assets.pb.h"
#include "platform/config/environment.h"
#include "platform/files/mapped_file.h"
#include "platform/store/editions.h"
#include "services/assets/library/library.h"
#include "services/assets/matching/selection.h"

namespace diorama::assets {

// Finds added models without reading the list of them, so that a scene takes as long with 50,000 as
// with 50. A long list's index is a file in the cache, which is made again if it is lost or
// damaged. Thread-safe.
class AddedIndex {
 public:
  // What a model is found by.
  enum class By : char {
    kName = 'n',
    kEnding = 'e',   // Of its own name.
    kLineage = 'k',  // What it is a kind of.
    kRole = 'r',     // As RoleName has it.
    kLibrary = 'l',
    kId = 'i',
  };

  struct Summary {
    int models = 0;
    std::set<std::string> licences;
  };

  // Fails as ReadAddedModels does.
  static absl::StatusOr<std::shared_ptr<const AddedIndex>> Open(const Environment& environment,
                                                                const Edition& edition);
  AddedIndex(const v1::AddedModels& models, Environment environment);

  // Those that `selection` allows. Of very many that are alike in library, licence and style,
  // `seed` picks `most`. They last as long as this object.
  std::vector<const Listing*> Find(By by, const std::string& key, const Selection& selection,
                                   uint32_t seed, size_t most = 32) const;

  // Of one listing, which has that id. Null if there is none.
  std::shared_ptr<const Library> LibraryOf(const std::string& id) const;

  std::map<std::string, Summary> Summaries() const;

 private:
  AddedIndex(MappedFile file, Environment environment, Edition edition);

  // With the lock held.
  std::string Value(const std::string& key) const;
  const std::shared_ptr<const Library>& Load(uint32_t number) const;

  Environment environment_;
  Edition edition_;
  mutable std::mutex mutex_;
  mutable std::optional<MappedFile> file_;
  mutable std::string table_;  // If there is no file.
  mutable std::map<uint32_t, std::shared_ptr<const Library>> loaded_;
};

}  // namespace diorama::assets
