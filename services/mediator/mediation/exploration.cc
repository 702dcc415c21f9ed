#include "services/mediator/mediation/exploration.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"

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

using Move = Exploration::Move;

std::string TextOf(const Exploration& tree, ActionId action) {
  return action == kNoAction ? "wait" : tree.nodes[0].moment.system->cast().texts[action];
}

std::string AnswerTo(const Move& move) {
  return move.answered_by ? NameOf(*move.answered_by) : "dead end";
}

std::string WayTo(const Exploration& tree, int node) {
  std::vector<std::string> moves;
  for (int by = tree.nodes[node].reached_by; by >= 0;
       by = tree.nodes[tree.moves[by].from].reached_by) {
    moves.push_back(TextOf(tree, tree.moves[by].action));
  }
  std::ranges::reverse(moves);
  return moves.empty() ? "at the start" : "after " + absl::StrJoin(moves, " ");
}

// A paragraph for each action whose moves have this `unaided` result, the nearest first.
std::string ListMoves(const Exploration& tree, Result unaided) {
  std::vector<const Move*> firsts;
  std::map<ActionId, std::map<std::string, size_t>> answers;
  for (const Move& move : tree.moves) {
    if (move.unaided != unaided) continue;
    if (!answers.contains(move.action)) firsts.push_back(&move);
    ++answers[move.action][AnswerTo(move)];
  }
  std::string text;
  for (const Move* first : firsts) {
    absl::StrAppend(&text, "  ", TextOf(tree, first->action), "\n    first ",
                    WayTo(tree, first->from), "\n");
    for (const auto& [answer, count] : answers[first->action]) {
      absl::StrAppend(&text, answer == "dead end" ? "    DEAD END" : "    saved by " + answer,
                      " in ", Counted(count, "state"), "\n");
    }
  }
  return text;
}

std::string Label(const std::vector<std::string>& lines) {
  std::string label = "\"";
  for (const std::string& line : lines) {
    absl::StrAppend(
        &label, absl::StrReplaceAll(line, {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}}), "\\l");
  }
  return label + "\"";
}

std::string DrawNode(const Exploration::Node& node) {
  const Moment& now = node.moment;
  if (now.status() == Status::kGoalReached) return R"(label="goal", fillcolor="#bfe6c3")";
  if (now.status() == Status::kDeadEnd) return R"(label="dead end", fillcolor="#f4b6b0")";
  std::vector<std::string> lines;
  if (node.reached_by < 0) lines.emplace_back("start");
  const ObjectId location = now.system->sight().Look(now.state).location;
  if (location != kNobody) lines.push_back("at " + now.system->task().objects[location]);
  lines.push_back(Counted(now.plan.size(), "step") + " to go");
  return "label=" + Label(lines);
}

std::string DrawMove(const Exploration& tree, const Move& move) {
  std::vector<std::string> lines = {TextOf(tree, move.action)};
  const char* look = R"(color="#808080", style=dashed)";
  if (move.action_class == Class::kConstituent) look = R"(color="#2e7d32", penwidth=2)";
  if (move.action_class == Class::kExceptional) {
    lines.push_back("[" + AnswerTo(move) + "]");
    look = move.unaided == Result::kSucceeded
               ? R"(color="#d98200")"
               : R"(color="#c62828", fontcolor="#c62828", penwidth=2)";
  }
  for (const ActionId command : move.commands) lines.push_back("  then " + TextOf(tree, command));
  return absl::StrCat("label=", Label(lines), ", ", look);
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
    if (WithReadyStepFirst(now)) actions.push_back(kNoAction);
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

std::string Report(const Exploration& tree) {
  const auto of_class = [&](Class wanted) {
    return std::ranges::count(tree.moves, wanted, &Move::action_class);
  };
  const auto with_status = [&](Status wanted) {
    return static_cast<size_t>(std::ranges::count_if(
        tree.nodes, [&](const Exploration::Node& node) { return node.moment.status() == wanted; }));
  };
  std::string text = absl::StrCat(
      Counted(tree.nodes.size(), "state"), " within ", Counted(tree.nodes.back().depth, "turn"),
      ": ", Counted(with_status(Status::kGoalReached), "ending"), ", ",
      Counted(with_status(Status::kDeadEnd), "dead end"), "\n", Counted(tree.moves.size(), "move"),
      ": ", of_class(Class::kConstituent), " constituent, ", of_class(Class::kConsistent),
      " consistent, ", of_class(Class::kExceptional), " exceptional\n\n");

  const std::string fatal = ListMoves(tree, Result::kImpossible);
  const std::string doubtful = ListMoves(tree, Result::kOutOfBudget);
  if (fatal.empty() && doubtful.empty()) return text + "None of these moves kills the story.\n";
  if (!fatal.empty()) absl::StrAppend(&text, "Moves that kill the story:\n", fatal);
  if (!doubtful.empty()) {
    absl::StrAppend(&text, "Moves after which the search ran out of budget:\n", doubtful);
  }
  return text;
}

std::string Draw(const Exploration& tree) {
  std::string dot =
      "digraph story {\n"
      "  rankdir=LR;\n"
      "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#eef1f5\", fontname=Helvetica];\n"
      "  edge [fontname=Helvetica, fontsize=10];\n";
  for (size_t index = 0; index < tree.nodes.size(); ++index) {
    absl::StrAppend(&dot, "  s", index, " [", DrawNode(tree.nodes[index]), "];\n");
  }
  for (const Move& move : tree.moves) {
    absl::StrAppend(&dot, "  s", move.from, " -> s", move.to, " [", DrawMove(tree, move), "];\n");
  }
  return dot + "}\n";
}

}  // namespace diorama::mediation
