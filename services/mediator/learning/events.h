// Groups the sentences that tell one event.
#pragma once

#include <string>
#include <vector>

#include "services/mediator/learning/clauses.h"

namespace diorama::mediator::learning {

// Past this many, the rarest are left out.
inline constexpr size_t kMaxEvents = 400;

struct Event {
  // Indices, in order.
  std::vector<int> clauses;
  // The one of them that is most like the rest.
  int typical = 0;
  // A person's name for it, if any.
  std::string label;
};

// The events that two accounts or more tell, and those that a person has `stated`, which gain
// sentences but never each other's. No sentence is in two.
std::vector<Event> FindEvents(const std::vector<Clause>& clauses, const std::vector<Event>& stated,
                              const Dictionary& dictionary);

}  // namespace diorama::mediator::learning
