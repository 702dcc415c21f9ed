#pragma once

#include <string>
#include <vector>

#include "services/expander/harvest/harvest.h"

namespace diorama::expander {

// Which place a statement is about.
enum class Reach {
  kHere,     // This one, by any of its names.
  kAlike,    // The one that it is answered from.
  kBroader,  // One that it is a kind of.
};

// How much of an edge's weight counts if it is not about the place itself.
inline constexpr double kBroaderShare = 0.35;

// One statement that a word belongs in a place, before anyone has asked what the word means.
struct Evidence {
  std::string word;
  double weight = 0;
  Reach reach = Reach::kHere;
  bool defining = false;
  std::string source;
  std::string reason;
};

// From the edges of the place, its other names and its broader kinds, and from WordNet's parts and
// definition. The nearest first, and of those the weightiest.
std::vector<Evidence> GatherEvidence(const Lexicon& lexicon, const PlaceMatch& match,
                                     Sources sources);

// An edge's weight as evidence. Weights grow with the number of people who said it, and the tenth
// adds less than the second.
double EvidenceOf(const Edge& edge);

}  // namespace diorama::expander
