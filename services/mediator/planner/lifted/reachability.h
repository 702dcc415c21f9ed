#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/planner/budget.h"
#include "services/mediator/planner/lifted/model.h"

namespace diorama::planner {

// For each schema, the arguments with which it may apply.
struct Instances {
  std::vector<Relation> actions;
  std::vector<Relation> triggers;
  std::vector<Relation> derivations;
};

// Shows in `model` every fact that can become true when deletes are ignored, by evaluating the task
// as a Datalog program (Helmert, 2009). The initial facts keep the first rows.
absl::StatusOr<Instances> Reach(Model& model, Budget& budget);

// The end of a message about a limit that was passed in `schema`.
std::string WhileGrounding(const Schema& schema);

}  // namespace diorama::planner
