// What is true in one state, and the formulas of a staging, which staging.proto describes.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "services/mediator/planner/task.h"

namespace diorama::telling {

using Names = std::vector<std::string>;
// Variables, with their "?", and the objects that they stand for.
using Binding = std::map<std::string, std::string>;

// INVALID_ARGUMENT with the rest of a sentence about the formula.
absl::StatusOr<pddl::Formula> ReadFormula(const std::string& text);

// `task` must outlive it.
class Facts {
 public:
  Facts(const planner::Task& task, const planner::State& state);

  const std::vector<const pddl::Atom*>& Of(const std::string& predicate) const;
  bool Has(const pddl::Atom& fact) const;

  // The first way in which `formula` holds. It gives up, with none, after 100,000 facts.
  std::optional<Binding> Match(const pddl::Formula& formula, const Binding& binding) const;

 private:
  absl::flat_hash_map<std::string_view, std::vector<const pddl::Atom*>, std::hash<std::string_view>>
      by_predicate_;
};

}  // namespace diorama::telling
