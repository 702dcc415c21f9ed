#pragma once

#include <set>
#include <string>
#include <utility>

#include "services/mediator/brief/story_map.h"

namespace diorama::mediator::brief {

// What the actions of a story may do to its map.
struct Prospects {
  // False if the story is too large to tell. The rest is then empty.
  bool known = false;
  // Facts that some action adds, sorted.
  std::set<pddl::Atom> added;
  // Objects that some action takes from where they are.
  std::set<std::string> moved;

  struct Move {
    std::string mover, from, to;
    auto operator<=>(const Move&) const = default;
  };
  std::set<Move> moves;
};

Prospects FindProspects(const pddl::LiftedTask& task, const Vocabulary& vocabulary);

// Whether (predicate a b) lets one move from a to b, and from b to a. GME's stories differ in that.
std::pair<bool, bool> DirectionsOf(const std::string& predicate, const pddl::Domain& domain,
                                   const Vocabulary& vocabulary);

}  // namespace diorama::mediator::brief
