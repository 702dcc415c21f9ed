// What ConceptNet and WordNet say is in a place.
//
// Hodhod, Huet and Riedl (2014) take the things AtLocation the place, and keep those with a UsedFor
// edge. That lets in people, rooms and abstractions, and misses what nobody thought worth saying.
// So we pool the place's other names and parts, let a thing vouch for what holds it, keep what
// WordNet calls a movable thing, and rank by weight and by how particular a thing is to the place.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/expander/inventory/inventory.h"
#include "services/expander/lexicon/place_finder.h"

namespace diorama::expander {

// What may put a thing in the room.
struct Sources {
  bool starter = true;
  bool conceptnet = true;
  bool wordnet = true;
};

struct Finding {
  std::string name;
  std::vector<std::string> lineage;  // As in Offer.
  double score = 0;                  // The best finding has 1.
  bool several = false;              // It was spoken of in the plural.
  bool direct = false;    // Something is said of it in this very place, not only in a broader one.
  bool defining = false;  // The place's definition names it.
  std::string source;
  std::string reason;
};

struct Harvest {
  std::vector<Finding> findings;  // Best first.
  std::vector<Rejection> rejected;
};

// The harvests of one lexicon, remembered: they depend on neither seed nor wishes. Thread-safe.
class HarvestCache {
 public:
  std::shared_ptr<const Harvest> Get(const Lexicon& lexicon, const PlaceMatch& match,
                                     Sources sources) const;

 private:
  mutable std::mutex mutex_;
  mutable absl::flat_hash_map<std::string, std::shared_ptr<const Harvest>> harvests_;
};

}  // namespace diorama::expander
