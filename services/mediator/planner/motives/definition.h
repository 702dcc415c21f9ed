// When a step has a motive, after Ware and Young, "Glaive" (2014). This is the definition, checked
// on plain states: it shares nothing with the search, and takes none of its answers on trust.
//
// A causal link joins a step that makes a literal true to a later one that needs it, while it stays
// true. An intentional path of a character is a chain of such links from step to step of the
// character's own, to a goal that they intend all the while and that holds only at its end. No fact
// is on it twice, true or false. A step is explained if, for each of its agents, it starts such a
// path whose other steps are explained. The path may lie in a world that never comes about.
//
// A path may also pass through a trigger, and from a delegation to the delegate's step that brings
// its goal about. A step needs what makes its precondition hold, and the conditions of its effects
// that change something. To need a derived fact is to need what it follows from.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "services/mediator/planner/task.h"

namespace diorama::planner {

inline constexpr ObjectId kNoPlayer = -1;

// A world in which `step` would serve `character`.
struct Hope {
  ActionId step = 0;
  ObjectId character = 0;
  // An index into Task::wants.
  int want = 0;
  // Anyone's steps after it. One that cannot be taken is passed over.
  std::vector<ActionId> expected;

  friend bool operator==(const Hope&, const Hope&) = default;
};

struct Motive {
  ObjectId character = 0;
  int want = 0;
  // The other steps of the path.
  std::vector<ActionId> toward;
};

struct MotiveCheck {
  struct Lack {
    size_t step = 0;
    ObjectId character = 0;
  };

  // The first step that is not explained, and for whom.
  std::optional<Lack> lack;
  // For each step before that, the motive of each of its agents.
  std::vector<std::vector<Motive>> motives;
  // The worlds other than the plan's own that those rest on.
  std::vector<Hope> hopes;
};

// Suggests worlds in which a step, taken in a state, may serve a character.
using Imagine = absl::FunctionRef<std::vector<Hope>(const State&, ActionId, ObjectId)>;

// The steps of `plan` are applicable in turn from `start`. `player` needs no motive. A path is
// looked for in the plan itself, and then in what `imagine` suggests. Once `budget` is spent, steps
// count as unexplained.
MotiveCheck CheckMotives(const Task& task, ObjectId player, const State& start,
                         const std::vector<ActionId>& plan, Imagine imagine, Budget& budget);

// The same, with no worlds but those of `hopes`.
MotiveCheck CheckMotives(const Task& task, ObjectId player, const State& start,
                         const std::vector<ActionId>& plan, const std::vector<Hope>& hopes,
                         Budget& budget);

}  // namespace diorama::planner
