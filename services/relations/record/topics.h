#pragma once

#include "diorama/v1/knowledge.pb.h"
#include "services/relations/questions/question.h"

namespace diorama::relations {

Topic TopicOf(const v1::Thing& thing);
v1::Thing ThingOf(const Topic& topic);

}  // namespace diorama::relations
