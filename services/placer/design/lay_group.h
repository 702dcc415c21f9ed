#pragma once

#include "services/placer/design/programme.h"
#include "services/placer/design/stands.h"

namespace diorama::placer {

// What the steps of one restart share.
struct Job {
  Interior& interior;
  const Programme& programme;
  Random& random;
  std::vector<Candidate>& candidates;  // Scratch.
};

// Finds a group a place. Failing that it gives up comfort, then its last members, then its weakest
// relations. If even its root finds none, nothing is placed.
void LayGroup(Job& job, const Group& group);

// Finds it one only if it can have all its members and relations there.
bool LayWhole(Job& job, const Group& group);

// Stands joining things flush along a wall and around its corner: counters with sink and stove. The
// most numerous kind fills in between the others, and tall ones go at the ends. Those that find no
// room stay unplaced.
void LayRun(Job& job, const std::vector<Group>& groups);

// Spaces like groups evenly along the walls: beds in a ward. Those that find no room stay unplaced.
void LayLine(Job& job, const std::vector<Group>& groups);

// Lays like groups on open floor as a grid, as rows that face a focus, or as aisles of shelving.
// Those that find no room stay unplaced.
void LayGrid(Job& job, const std::vector<Group>& groups);

// Stores a great many small things in rows with aisles between, from the deepest to the shallowest.
// Those that find no room stay unplaced.
void LayStock(Job& job, const std::vector<Group>& groups);

}  // namespace diorama::placer
