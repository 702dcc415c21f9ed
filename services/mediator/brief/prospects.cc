#include "services/mediator/brief/prospects.h"

#include <memory>

#include "common/words.h"
#include "services/mediator/planner/task.h"

namespace diorama::mediator::brief {
namespace {

// About half a second, and far more than a story with the most locations needs.
constexpr int64_t kGroundingWork = 40'000'000;

std::set<Prospects::Move> MovesAmong(const std::vector<const pddl::Atom*>& deletes,
                                     const std::vector<const pddl::Atom*>& adds,
                                     const Vocabulary& vocabulary) {
  const auto is_at = [&](const pddl::Atom* atom) {
    return atom->arguments.size() == 2 && HasName(vocabulary.at(), atom->predicate);
  };
  std::set<Prospects::Move> moves;
  for (const pddl::Atom* left : deletes) {
    if (!is_at(left)) continue;
    for (const pddl::Atom* reached : adds) {
      if (is_at(reached) && reached->arguments[0] == left->arguments[0] &&
          reached->arguments[1] != left->arguments[1]) {
        moves.insert({left->arguments[0], left->arguments[1], reached->arguments[1]});
      }
    }
  }
  return moves;
}

void AddAction(const planner::Task& task, const planner::Action& action,
               const Vocabulary& vocabulary, Prospects& prospects) {
  std::vector<const pddl::Atom*> deletes;
  std::vector<const pddl::Atom*> adds;
  for (const planner::Effect& effect : action.effects) {
    for (const planner::FactId fact : effect.deletes) deletes.push_back(&task.facts[fact]);
    for (const planner::FactId fact : effect.adds) adds.push_back(&task.facts[fact]);
  }
  for (const pddl::Atom* atom : adds) prospects.added.insert(*atom);
  for (const pddl::Atom* atom : deletes) {
    const std::string& predicate = atom->predicate;
    if (atom->arguments.size() != 2) continue;
    if (HasName(vocabulary.has(), predicate)) prospects.moved.insert(atom->arguments[1]);
    if (HasName(vocabulary.at(), predicate) || HasName(vocabulary.on(), predicate) ||
        HasName(vocabulary.in(), predicate)) {
      prospects.moved.insert(atom->arguments[0]);
    }
  }
  prospects.moves.merge(MovesAmong(deletes, adds, vocabulary));
}

bool Needs(const pddl::Formula& formula, const pddl::Atom& atom) {
  if (formula.kind == pddl::Formula::Kind::kAtom) return formula.atom == atom;
  return formula.kind != pddl::Formula::Kind::kNot &&
         std::ranges::any_of(formula.parts, [&](const auto& part) { return Needs(part, atom); });
}

}  // namespace

Prospects FindProspects(const pddl::LiftedTask& task, const Vocabulary& vocabulary) {
  const absl::StatusOr<planner::Task> ground =
      planner::Ground(std::make_shared<pddl::LiftedTask>(task), {.work = kGroundingWork});
  Prospects prospects{.known = ground.ok()};
  if (!ground.ok()) return prospects;
  for (const auto* actions : {&ground->actions, &ground->triggers}) {
    for (const planner::Action& action : *actions) {
      AddAction(*ground, action, vocabulary, prospects);
    }
  }
  return prospects;
}

std::pair<bool, bool> DirectionsOf(const std::string& predicate, const pddl::Domain& domain,
                                   const Vocabulary& vocabulary) {
  bool forward = false;
  bool backward = false;
  for (const pddl::Action& action : domain.actions) {
    std::vector<const pddl::Atom*> deletes;
    std::vector<const pddl::Atom*> adds;
    for (const pddl::Effect& effect : action.effects) {
      for (const pddl::Atom& atom : effect.deletes) deletes.push_back(&atom);
      for (const pddl::Atom& atom : effect.adds) adds.push_back(&atom);
    }
    for (const Prospects::Move& move : MovesAmong(deletes, adds, vocabulary)) {
      forward |= Needs(action.precondition, {predicate, {move.from, move.to}});
      backward |= Needs(action.precondition, {predicate, {move.to, move.from}});
    }
  }
  return {forward || !backward, backward};
}

}  // namespace diorama::mediator::brief
