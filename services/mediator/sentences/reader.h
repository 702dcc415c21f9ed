// Reads the library and then an author's text, in as many passes as let sentences come in any
// order.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "services/mediator/sentences/story.h"

namespace diorama::sentences {

// A story with the sentences that it points into.
struct ReadStory {
  std::vector<Sentence> library;
  std::vector<Sentence> sentences;
  std::deque<Sentence> made;
  Story story;
  // The faults are those of the library.
  bool library_failed = false;
};

void Read(const std::string& library, const std::string& text, ReadStory& read);

}  // namespace diorama::sentences
