#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/facts/facts.h"

namespace diorama::relations {

// What a thing or place answers to: its own name, then those to fall back on, nearest first.
using Names = std::vector<std::string>;

struct Relation {
  std::string subject;
  std::string label;
  std::string object;
  double confidence = 1;
  std::string source;
  std::optional<double> gap;
};

// The relations among `things`, and between them and the room's shell. `wished` come first and
// replace any that conflict with them; then come each thing's, in the order of `things`, the most
// confident first. No thing is related to itself, and none rests, through others, on itself.
std::vector<Relation> Relate(const facts::Facts& facts, const Names& place,
                             const std::vector<Names>& things, const std::vector<Relation>& wished);

}  // namespace diorama::relations
