// A task with motives as its searches read it.
#pragma once

#include <vector>

#include "services/mediator/planner/motives/links.h"
#include "services/mediator/planner/search/search_task.h"

namespace diorama::planner {

struct Stage {
  // Whole: see MakeWholeSearchTask().
  SearchTask task;
  // By want: the derived variable that says that its goal holds, or -1 if nobody on this stage can
  // come to have it.
  std::vector<int> met;
  // By variable: the rules that derive it. Those that only say that an agent has something to gain
  // are left out, since no causal link rests on them.
  Lists rules_of;
  // By action: whether each of its agents may ever have something to gain by it.
  std::vector<bool> may_serve;
  // By action, and then for each of its agents but the player: the wants that it may serve.
  std::vector<std::vector<std::vector<int>>> served;
};

// Every step that the task allows.
Stage MakeFreeStage(const Task& task, const Links& links, ObjectId player);

// Each agent of a step, but for `player`, must have an unmet intention whose goal graph has the
// step. No step that is explained fails that test, and the heuristics see it.
Stage MakeMotivatedStage(const Task& task, const Links& links, ObjectId player);

}  // namespace diorama::planner
