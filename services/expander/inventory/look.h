// A room's palette and finishes.
#pragma once

#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "diorama/v1/knowledge.pb.h"

namespace diorama::expander {

// Sets the look of the place `name`, and its direction with the palette that was drawn. `styles`
// and `direction` are as JoinDirection leaves them. Only the look's seed draws; with none, the
// first of each list is taken. Rooms share a palette if each is given the building's.
void DrawLook(const facts::Facts& facts, const std::string& name,
              const std::vector<std::string>& styles, const v1::Direction& direction,
              v1::Place& setting);

}  // namespace diorama::expander
