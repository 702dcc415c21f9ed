#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "services/expander/harvest/harvest.h"

namespace diorama::expander {

// HarvestPlace for one lexicon, remembered: it depends on neither seed nor wishes. Thread-safe.
class HarvestCache {
 public:
  std::shared_ptr<const Harvest> Get(const Lexicon& lexicon, const PlaceMatch& match,
                                     Sources sources) const;

 private:
  mutable std::mutex mutex_;
  mutable absl::flat_hash_map<std::string, std::shared_ptr<const Harvest>> harvests_;
};

}  // namespace diorama::expander
