#pragma once

#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "services/relations/questions/question.h"

namespace diorama::relations {

struct PlaceTopics {
  std::vector<std::string> names;  // The place's own, and then its lineage.
  std::vector<Topic> things;
};

// What facts put in `place`, to ask about before a scene of it is made. Empty if it is unknown.
PlaceTopics TypicalTopics(const facts::Facts& facts, const std::string& place);

}  // namespace diorama::relations
