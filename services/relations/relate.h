#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "services/relations/consensus/claim.h"
#include "services/relations/questions/topics.h"

namespace diorama::relations {

// What a thing or place answers to: its own name, then those to fall back on, nearest first.
using Names = std::vector<std::string>;

struct Relation : Claim {
  double confidence = 1;
  std::string source;
  std::optional<double> gap;
};

// What facts say among `things`, and between them and the room's shell: each thing's relations, in
// the order of `things`, the most confident first. No thing is related to itself.
std::vector<Relation> Priors(const facts::Facts& facts, const Names& place,
                             const std::vector<Topic>& things);

// `wished`, and then those of `known` that do not conflict with them. Nothing rests, through
// others, on itself: a cycle loses its last link.
std::vector<Relation> Settle(const std::vector<Relation>& wished,
                             const std::vector<Relation>& known);

}  // namespace diorama::relations
