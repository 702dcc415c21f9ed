// The forms of English verbs, and the words for directions.
#pragma once

#include <optional>
#include <string>

#include "services/mediator/sentences/text.h"

namespace diorama::sentences {

// "carry" is "carries". Only the first word of a phrase changes.
std::string ThirdPerson(const std::string& phrase);

// "carries" is "carry". A word with no such ending stays.
std::string WithoutS(const std::string& verb);

// "cutting" is "cut", and "waving" "wave", as far as spelling tells.
std::string WithoutIng(const std::string& verb);

// Whether `word` is `verb`, or is as "takes", "taking" or "taken" are to "take".
bool IsFormOf(const std::string& word, const std::string& verb);

// Without "the", "a", "some" or "your", unless that is all there is.
Words WithoutArticle(Words words);

// "north of the Hall", "above the Study", "inside from the Yard".
struct Bearing {
  std::string direction;  // As in v1::WayRule.
  Words from;
};
std::optional<Bearing> ReadBearing(Words words);

// "north-east" is "northeast", and "upstairs" "up". Empty if it is no direction.
std::string DirectionOf(Words words);
std::string Opposite(const std::string& direction);

}  // namespace diorama::sentences
