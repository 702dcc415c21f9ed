#pragma once

#include <map>
#include <string>
#include <vector>

#include "services/mediator/brief/prospects.h"
#include "services/mediator/brief/story_map.h"

namespace diorama::mediator::brief {

// A story's facts, looked up by what they mean. The task and the vocabulary must outlive it.
class StoryFacts {
 public:
  StoryFacts(const pddl::LiftedTask& task, const Vocabulary& vocabulary);

  // The arguments of the initial facts of these predicates that have so many, in the story's order.
  std::vector<Names> AtFirst(const Words& predicates, size_t arity) const;
  // The same for facts that an action may add.
  std::vector<Names> Later(const Words& predicates, size_t arity) const;

  // Whether an object has one of these as a type, or as a fact of one argument.
  bool IsA(const std::string& object, const Words& kinds) const;
  // Its types that say what it looks like, most telling first.
  Names TypesOf(const std::string& object) const;

  const std::vector<pddl::Atom>& initial() const { return task_.problem.init; }
  const Names& objects() const { return objects_; }
  const pddl::Domain& domain() const { return task_.domain; }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const Prospects& prospects() const { return prospects_; }

 private:
  const pddl::LiftedTask& task_;
  const Vocabulary& vocabulary_;
  Prospects prospects_;
  Names objects_;
  std::map<std::string, Names> types_;
};

// The ways between the map's locations, with their doors. With no fact of a connection predicate,
// they are the moves that the domain allows its characters. So are those up and down.
absl::StatusOr<std::vector<v1::Connection>> FindConnections(const StoryFacts& facts,
                                                            const StoryMap& map);

}  // namespace diorama::mediator::brief
