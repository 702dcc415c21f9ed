// Each search gives the operators of a plan from `start`, and counts the states that it evaluates.
// There is none if no plan exists, or if the budget ran out.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "services/mediator/planner/planner.h"
#include "services/mediator/planner/search/state_space.h"

namespace diorama::planner {

// Any plan, and soon.
std::optional<std::vector<int>> SearchGreedily(StateSpace& space, const Bits& start,
                                               int64_t& evaluated);

// A cheapest plan, by A* with the landmark-cut heuristic. Costs count to six decimal places.
std::optional<std::vector<int>> SearchOptimally(StateSpace& space, const Bits& start,
                                                int64_t& evaluated);

// Puts each cheaper plan that it finds within `work` in the place of `plan`.
void Improve(StateSpace& space, const Bits& start, std::vector<int>& plan, int64_t work);

// Shortens and improves the `plan` that a search found, and gives it to `result` with its cost.
void Finish(StateSpace& space, const Bits& start, std::vector<int> plan,
            const SearchOptions& options, SearchResult& result);

// Literals that every plan from some state must make true on its way.
struct Landmarks {
  std::vector<int> literals;
  std::vector<bool> is_goal;
  // For each, the landmarks that need it true just before they are first reached.
  Lists needed_for;
};

// By passing labels through the relaxed task (Zhu and Givan, 2003). Where that would cost too much,
// they are just the goal's literals.
Landmarks FindLandmarks(const StateSpace& space, BitsView start);

// How many landmarks are yet to be reached, or reached again, as LAMA counts them (Richter and
// Westphal, 2010). `accepted` holds those reached on the way to `state`, and gains its own.
int CountLandmarks(const Landmarks& landmarks, BitsView state, Bits& accepted);

}  // namespace diorama::planner
