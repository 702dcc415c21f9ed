// In which places the facts speak of a thing.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "common/facts/facts.h"

namespace diorama::expander {

using Homes = absl::flat_hash_map<std::string, std::vector<const facts::Catalog::Item*>>;

// "chair" of "dining chair".
inline std::string HeadNoun(const std::string& name) { return name.substr(name.rfind(' ') + 1); }

// The places whose own lines put a thing there, in order of definition, by the thing's head noun.
// It reads all the facts, which takes about half a millisecond.
Homes HomesByHeadNoun(const facts::Facts& facts);

// The same by each word of the thing's name, so a saddle is at home with a saddle rack. Of a
// line's alternatives, only the first counts.
Homes HomesByAnyWord(const facts::Facts& facts);

}  // namespace diorama::expander
