// Looks for a world in which a step is on an intentional path. The rest of such a path is one too,
// so whether a step is explained depends only on the state in which it is taken. That makes
// planning with motives a search of the usual kind, which asks this of each step that it takes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "services/mediator/planner/motives/definition.h"
#include "services/mediator/planner/motives/path_heuristic.h"
#include "services/mediator/planner/motives/path_step.h"
#include "services/mediator/planner/search/state_store.h"

namespace diorama::planner {

// Only kNo is a proof.
enum class Answer { kYes, kNo, kUnknown };

// It remembers its answers. A state here is any whose basic words are those of the stage.
class Explainer {
 public:
  // With `plain`, a path never regains what held before its first step: nobody drops a key in order
  // to pick it up. The first two must outlast it.
  Explainer(const Stage& stage, const Links& links, ObjectId player, bool plain);

  // Before the first question, and whenever the budget changes. A search gives up after `patience`
  // states that bring it no nearer.
  void Reset(const std::vector<ActionId>& forbidden, Budget& budget, int64_t patience);

  // For each of its agents. `action` is applicable in the task itself.
  Answer Explain(BitsView state, ActionId action);
  Answer Explain(BitsView state, ActionId action, ObjectId character);

  // The world of an earlier kYes.
  std::optional<Hope> Recall(BitsView state, ActionId action, ObjectId character);

  // A way for `character` to fulfil an intention. All steps but their own must be forbidden.
  std::optional<Hope> Pursue(BitsView state, ObjectId character);

 private:
  class PathSearch;

  struct Memory {
    Answer answer = Answer::kUnknown;
    // What a kUnknown was found with.
    int64_t patience = 0;
    bool is_being_asked = false;
    // Whether a kNo counted on a question that is still being asked.
    bool is_provisional = false;
    Hope hope;
  };

  // For each agent of `action` but `except`.
  Answer ExplainForOthers(BitsView state, ActionId action, ObjectId except);
  Memory Find(BitsView state, ActionId action, ObjectId character);
  void Keep(const Hope& hope);
  const Bits& KeyOf(BitsView state, ActionId action, ObjectId character);
  int MemoryOf(BitsView state, ActionId action, ObjectId character);
  const GoalGraph& GraphOf(int want);

  const Stage& stage_;
  const Links& links_;
  const ObjectId player_;
  const bool plain_;
  int64_t patience_ = 0;
  StateSpace space_;
  PathHeuristic heuristic_;
  absl::node_hash_map<int, GoalGraph> graphs_;

  // A state, an action and a character each.
  StateStore questions_;
  std::vector<Memory> memories_;
  Bits key_;
  // By action and character, the latest first.
  absl::flat_hash_map<std::pair<ActionId, ObjectId>, std::vector<Hope>> recent_;
  // How many questions are being asked, each for the sake of the one before.
  int depth_ = 0;
  // How often an answer has counted on one of those.
  int64_t circles_ = 0;
  std::vector<int> provisional_;
};

}  // namespace diorama::planner
