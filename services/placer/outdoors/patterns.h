// Where an element's clauses put it: at a position, along or round another, in rows, or scattered.
// Plots, ponds, buildings and things are all arranged by these.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "services/placer/outdoors/works.h"

namespace diorama::placer::outdoors {

struct Spot {
  Vec at;
  Vec front = kSouth;
  const Region* by = nullptr;  // What it is placed by.
  int plot = 0;                // The plot that it is meant for.
  bool on_way = false;
  // It keeps its heading, as one of a row or a ring does.
  bool aligned = true;
  // A person chose it, so the thing need only not run into anything.
  bool is_pinned = false;
};

// What is being arranged.
struct Newcomer {
  enum Sort { kArea, kBuilding, kMade, kWild };

  Sort sort = kMade;
  // The ground that the next one takes.
  std::function<Vec()> size;
  // Puts the next one there if it fits.
  std::function<bool(const Spot&)> put;
  bool floats = false;
  bool joins = false;  // Its rows have no gaps.
  // The share of a stated density that is wanted.
  double thinned = 1;
};

// Places `count`, or with 0 as many as the density or the pattern gives. Returns how many found a
// place. `by` overrules the regions that the wish names.
int Arrange(const Wish& wish, int count, const Newcomer& newcomer, Random& random, Works& works,
            const Region* by = nullptr);

// How many a wish with a density comes to, before any is refused.
double Expected(const Wish& wish, const Works& works);

// The places that its "at" clause means in `area`, from -1 to 1 across it and toward its front.
std::vector<Vec> AnchorsOf(const Wish& wish, const Footprint& area, const std::string& usual);

// Whether a plot, pond or building may take `area`: it is on the site and even enough, and holds no
// way, water, other plot or obstacle.
bool IsVacant(const Footprint& area, const Spot& spot, const Works& works, bool on_water = false);

}  // namespace diorama::placer::outdoors
