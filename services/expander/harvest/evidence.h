#pragma once

#include <string>
#include <vector>

#include "services/expander/harvest/harvest.h"

namespace diorama::expander {

// One statement that a word belongs in a place, before anyone has asked what the word means.
struct Evidence {
  std::string word;
  double weight = 0;
  bool direct = true;  // It is about this place, not a broader one.
  bool defining = false;
  std::string source;
  std::string reason;
};

// From the edges of the place, its other names and its broader kinds, and from WordNet's parts and
// definition. The weightiest first.
std::vector<Evidence> GatherEvidence(const Lexicon& lexicon, const PlaceMatch& match,
                                     Sources sources);

// An edge's weight as evidence. Weights grow with the number of people who said it, and the tenth
// adds less than the second.
double EvidenceOf(const Edge& edge);

}  // namespace diorama::expander
