#include "services/mediator/brief/story_facts.h"

#include <set>

#include "common/words.h"

namespace diorama::mediator::brief {
namespace {

template <typename Atoms>
std::vector<Names> ArgumentsOf(const Atoms& atoms, const Words& predicates, size_t arity) {
  std::vector<Names> found;
  for (const pddl::Atom& atom : atoms) {
    if (atom.arguments.size() == arity && HasName(predicates, atom.predicate)) {
      found.push_back(atom.arguments);
    }
  }
  return found;
}

// A fact that an action can change is a state, such as (asleep merlin), and no type.
std::set<std::string> ChangingPredicates(const pddl::Domain& domain) {
  std::set<std::string> changing;
  for (const pddl::Action& action : domain.actions) {
    for (const pddl::Effect& effect : action.effects) {
      for (const pddl::Atom& atom : effect.adds) changing.insert(atom.predicate);
      for (const pddl::Atom& atom : effect.deletes) changing.insert(atom.predicate);
    }
  }
  return changing;
}

}  // namespace

StoryFacts::StoryFacts(const pddl::LiftedTask& task, const Vocabulary& vocabulary)
    : task_(task), vocabulary_(vocabulary), prospects_(FindProspects(task, vocabulary)) {
  for (const Names& fact : AtFirst(vocabulary.type(), 2)) AddName(types_[fact[0]], fact[1]);
  for (const pddl::TypedName& object : pddl::AllObjects(task)) {
    objects_.push_back(object.name);
    for (const std::string& type : pddl::Lineage(task.domain, object.types)) {
      if (type != pddl::kRootType) AddName(types_[object.name], type);
    }
  }
  const std::set<std::string> changing = ChangingPredicates(task.domain);
  for (const pddl::Atom& atom : task.problem.init) {
    const std::string& predicate = atom.predicate;
    const bool is_role =
        HasName(vocabulary.character(), predicate) || HasName(vocabulary.location(), predicate);
    if (atom.arguments.size() == 1 && (is_role || !changing.contains(predicate))) {
      AddName(types_[atom.arguments[0]], predicate);
    }
  }
}

std::vector<Names> StoryFacts::AtFirst(const Words& predicates, size_t arity) const {
  return ArgumentsOf(task_.problem.init, predicates, arity);
}

std::vector<Names> StoryFacts::Later(const Words& predicates, size_t arity) const {
  return ArgumentsOf(prospects_.added, predicates, arity);
}

bool StoryFacts::IsA(const std::string& object, const Words& kinds) const {
  const auto found = types_.find(object);
  return found != types_.end() &&
         std::ranges::any_of(kinds, [&](const auto& kind) { return HasName(found->second, kind); });
}

Names StoryFacts::TypesOf(const std::string& object) const {
  const auto found = types_.find(object);
  if (found == types_.end()) return {};
  Names types = found->second;
  std::erase_if(types, [&](const std::string& type) {
    return HasName(vocabulary_.vague(), type) || HasName(vocabulary_.character(), type) ||
           HasName(vocabulary_.location(), type) || HasName(vocabulary_.closed(), type);
  });
  return types;
}

}  // namespace diorama::mediator::brief
