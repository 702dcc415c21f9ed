// Which building a story is set in, and when.
#pragma once

#include <string>
#include <vector>

#include "diorama/v1/brief.pb.h"
#include "services/expander/lexicon/lexicon.h"

namespace diorama::expander {

// A location that is indoors.
struct StoryRoom {
  v1::SpaceBrief* space = nullptr;
  std::string word;   // What it is called: "hall".
  std::string place;  // Whose facts answer for that word, out of any building.
};

// The period that the story's names, types, things and rooms point to, and that none of its things
// rules out. Empty if there is none.
std::string PeriodOfStory(const Lexicon& lexicon, const v1::Cast& cast,
                          const std::vector<StoryRoom>& rooms);

// The building of that period that the story names, or that has most of its rooms. Empty if none
// has enough of them.
std::string BuildingOfStory(const Lexicon& lexicon, const v1::Cast& cast,
                            const std::vector<StoryRoom>& rooms, const std::string& period);

}  // namespace diorama::expander
