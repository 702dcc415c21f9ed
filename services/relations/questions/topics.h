#pragma once

#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "diorama/v1/knowledge.pb.h"
#include "services/relations/consensus/claim.h"

namespace diorama::relations {

// A kind of thing in a place. Floor, wall and ceiling have only a name.
struct Topic {
  std::string name;
  std::vector<std::string> synonyms;
  std::vector<std::string> lineage;  // Nearest first.
  facts::Size size;
  int count = 1;          // In a typical room.
  double likelihood = 1;  // That a room has any.
  // What it is counted by: a dining chair by "dining table".
  std::vector<std::string> owners;
};

// "In `place`, where is `subject` in relation to `object`?" Only the object is ever floor, wall or
// ceiling.
struct Question {
  std::string place;
  Topic subject;
  Topic object;
  // What starter facts would answer: one of the crowd's labels.
  Label prior = Label::kNoRelation;
};

struct PlaceTopics {
  std::vector<std::string> names;  // The place's own, and then its lineage.
  std::vector<Topic> things;
};

// What facts put in `place`, to ask about before a scene of it is made. Empty if it is unknown.
PlaceTopics TypicalTopics(const facts::Facts& facts, const std::string& place);

Topic TopicOf(const v1::Thing& thing);
v1::Thing ThingOf(const Topic& topic);

}  // namespace diorama::relations
