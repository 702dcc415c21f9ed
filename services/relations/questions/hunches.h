#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/relations/questions/topics.h"
#include "services/relations/relate.h"

namespace diorama::relations {

// Guesses at the relations that are missing from a room, from the shape of those that it has: every
// thing rests on something, furniture stands by something, and small things gather on a few hosts.
// They only steer the questions, and never reach a scene.
class Hunches {
 public:
  explicit Hunches(const std::vector<Relation>& believed);

  // The chance that `subject` goes to `object` in some way, given that nothing says so yet.
  double ChanceOfRelation(const Topic& subject, const Topic& object) const;

 private:
  struct Ties {
    std::vector<std::string> supports;
    std::vector<std::string> faced;
    bool has_neighbour = false;
    bool knows_wall = false;
    int guests = 0;     // Kinds of thing that rest on it.
    int followers = 0;  // Kinds of thing that stand by it.
  };

  const Ties& TiesOf(const std::string& name) const;
  double ChanceAtShell(const Topic& subject, const std::string& part) const;

  absl::flat_hash_map<std::string, Ties> ties_;
};

}  // namespace diorama::relations
