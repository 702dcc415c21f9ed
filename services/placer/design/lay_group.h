#pragma once

#include "services/placer/design/programme.h"
#include "services/placer/design/stands.h"

namespace diorama::placer {

// What the steps of one restart share.
struct Job {
  Site& site;
  const Programme& programme;
  Random& random;
  std::vector<Candidate>& candidates;  // Scratch.
};

// Finds a group a place. Failing that it gives up comfort, then its last members, then its weakest
// relations. If even its root finds none, nothing is placed.
void LayGroup(Job& job, const Group& group);

}  // namespace diorama::placer
