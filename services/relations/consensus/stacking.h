#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/relations/consensus/answer.h"

namespace diorama::relations {

// What is over what, kept free of cycles.
class Stacking {
 public:
  // False, and no change, if `lower` is already over `upper`, through any number of others.
  bool Add(const std::string& upper, const std::string& lower);

  // The same for a claim. One that says nothing of height is always added.
  bool Add(const Claim& claim);

 private:
  absl::flat_hash_map<std::string, std::vector<std::string>> below_;
};

}  // namespace diorama::relations
