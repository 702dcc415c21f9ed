#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/relations/questions/standings.h"
#include "services/relations/questions/topics.h"
#include "services/relations/relate.h"

namespace diorama::relations {

// All that is known of one place.
struct Survey {
  std::string place;
  std::vector<Topic> things;
  std::vector<Relation> priors;
  v1::StoredStanding standings;
};

struct Choice {
  std::vector<Question> questions;
  double worth = 0;  // Of all of them, to compare places by.
};

// The `count` questions most worth a round: how much of a layout the answer would move, times the
// chance that it differs from what scenes use now. Synonyms are never paired. One question of a
// full game is a settled one, which tests the players and gives a wrong answer a chance to fall.
Choice ChooseQuestions(const Survey& survey, int count, uint64_t seed,
                       const std::vector<std::string>& players = {});

}  // namespace diorama::relations
