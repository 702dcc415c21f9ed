#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/config/environment.h"
#include "platform/files/mapped_file.h"
#include "services/expander/edges/stored_table.h"
#include "services/expander/harvest/harvest_cache.h"
#include "services/expander/lexicon/lexicon.h"

namespace diorama::expander {

// One version of all that the expander knows, opened. It never changes.
class Knowledge {
 public:
  struct Parts {
    facts::Facts facts;
    std::vector<MappedFile> wordnet_files;
    WordNet wordnet;
    Landmarks landmarks;
    std::vector<StoredTable> tables;
    std::string version;
  };

  // The version that the store names now.
  static absl::StatusOr<std::unique_ptr<Knowledge>> Open(const Environment& environment);

  explicit Knowledge(Parts parts);

  Lexicon lexicon() const { return {parts_.facts, parts_.wordnet, parts_.landmarks, edges_}; }
  const HarvestCache& harvests() const { return harvests_; }
  const std::string& version() const { return parts_.version; }

 private:
  Parts parts_;
  EdgeStore edges_;
  HarvestCache harvests_;
};

}  // namespace diorama::expander
