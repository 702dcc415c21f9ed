// A place that has no facts, and of which imported edges speak.
#pragma once

#include "services/expander/lexicon/place_finder.h"

namespace diorama::expander {

// How far the facts that a place is answered from are about it.
enum class Likeness {
  kItself,
  kAlike,  // They are those of a place like it.
  kNone,   // They are those of any room.
};

// Joins the word before the name to it, if edges put things in the two together: "tack room". A
// place that is like no other is then answered from the one where its things are most at home, if
// that stands out.
Likeness HeedImportedEdges(const Lexicon& lexicon, PlaceMatch& match);

}  // namespace diorama::expander
