#pragma once

#include "services/placer/architecture/blueprint.h"
#include "services/placer/problem/settling.h"

namespace diorama::placer {

// How many doors and windows the room will have, once `shell` has its area and stated openings.
void CountOpenings(const Request& request, Shell& shell);

// Makes rooms of a request's architecture, and finds places for the doors and windows of any room
// that is no plain box. What the caller stated is kept, and a part that does not fit is left out.
class Architect {
 public:
  Architect(const Request& request, const Problem& problem);

  // False for a plain box with the usual openings.
  bool has_work() const { return has_work_; }

  // The floor in m² that the room needs, where a plain one would need `plain`, on a rung of the
  // ladder
  // that multiplies it by `growth`.
  double AreaFor(double plain, double typical, double growth) const;

  // Changes the sides that were drawn for a plain room to suit its shape and its parts.
  void Proportion(RoomPlan& plan) const;

  struct Built {
    RoomPlan plan;
    int left_out = 0;  // Of its parts.
  };
  // The seed decides its design, which is so the same at every size. `random` varies its openings.
  Built Build(RoomPlan plan, const Shell& shell, const OpeningWish& wish, Random& random) const;

 private:
  const Request& request_;
  Architecture wanted_;
  Demands demands_;
  bool has_work_;
};

}  // namespace diorama::placer
