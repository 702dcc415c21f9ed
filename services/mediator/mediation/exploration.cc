#include "services/mediator/mediation/exploration.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace diorama::mediation {
namespace {

// An author can wait longer than a player for the proof that no plan exists: a tenth of a second.
constexpr int64_t kProofBudget = 10'000'000;

Exploration::Move MoveOf(Mediator& mediator, const Moment& now, const Turn& turn) {
  Exploration::Move move{.action = turn.action, .action_class = turn.action_class};
  for (const Event& command : turn.commands) move.commands.push_back(command.action);
  if (turn.action_class != Class::kExceptional) return move;

  const Attempt& last = turn.attempts.back();
  if (last.result == Result::kSucceeded) move.answered_by = last.policy;
  if (move.answered_by != Policy::kAccommodate) {
    const System& system = *now.system;
    const int64_t budget = std::max(kProofBudget, system.budgets().accommodate);
    move.unaided =
        mediator.tree().ReplanFrom(system, After(system, now.state, turn.action), budget)->result;
  }
  return move;
}

}  // namespace

Exploration Explore(Mediator& mediator, const Moment& root, int depth, int max_nodes) {
  using Key = std::tuple<std::vector<EffectId>, State, bool>;
  const auto key_of = [](const Moment& moment) {
    return Key(moment.system->removed_effects(), moment.state, moment.plan.empty());
  };
  Exploration tree{.nodes = {{.moment = root}}};
  absl::flat_hash_map<Key, int> known = {{key_of(root), 0}};

  for (int from = 0; from < std::ssize(tree.nodes) && tree.nodes[from].depth < depth; ++from) {
    const Moment now = tree.nodes[from].moment;
    if (now.status() != Status::kPlaying) continue;
    std::vector<ActionId> actions = Choices(now);
    if (FindReadyStep(*now.system, now.state, now.plan)) actions.push_back(kNoAction);
    for (const ActionId action : actions) {
      Turn turn = mediator.Act(now, action);
      Exploration::Move move = MoveOf(mediator, now, turn);
      const auto [found, is_new] = known.emplace(key_of(turn.next), tree.nodes.size());
      if (is_new) {
        tree.truncated = std::ssize(tree.nodes) == max_nodes;
        if (tree.truncated) return tree;
        tree.nodes.push_back({.moment = std::move(turn.next),
                              .depth = tree.nodes[from].depth + 1,
                              .reached_by = static_cast<int>(tree.moves.size())});
      }
      move.from = from;
      move.to = found->second;
      tree.moves.push_back(std::move(move));
    }
  }
  return tree;
}

}  // namespace diorama::mediation
