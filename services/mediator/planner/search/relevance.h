#pragma once

#include <vector>

#include "services/mediator/planner/task.h"

namespace diorama::planner {

// What can matter to the goal. From any state, if there is a plan, there is a cheapest one that
// uses only these actions, and no other fact decides whether it works.
struct Relevance {
  std::vector<bool> facts;
  std::vector<bool> actions;
};

Relevance FindRelevance(const Task& task);

}  // namespace diorama::planner
