// Takes apart the sentences that set the stage, which have the forms of Inform 7's assertions. It
// needs no knowledge of the story's things: those are what the claims name.
#pragma once

#include <string>
#include <vector>

#include "services/mediator/sentences/story.h"

namespace diorama::sentences {

struct Claim {
  enum class Type {
    kMentioned,  // It may be short for a longer name.
    kExists,
    kKind,      // `word` is a kind, or the words for a new one.
    kProperty,  // `adjective`
    kLook,      // `word` describes it, as a prompt does.
    kCalled,    // Its name is `object`.
    kIn,
    kOn,
    kPartOf,
    kCarriedBy,
    kWornBy,
    kHiddenBy,
    kBearing,  // It lies in the direction `word` from `object`; with no word, next to it.
    kNoWay,    // Nothing lies in the direction `word` from it.
    kUnlocks,
  };

  Type type = Type::kExists;
  // Names with their articles.
  Words subject;
  Words object;
  std::string word;
  Adjective adjective;
  bool plural = false;
};

struct Claims {
  std::vector<Claim> all;
  // Sentences made of the parts that can be read only once all things are known.
  std::vector<Words> deferred;
  // What "it" and "here" now mean.
  Words subject;
  Words room;
};

// False, with nothing added, if `words` have none of these forms.
bool ReadClaims(Words words, Story& story, Claims& claims);

}  // namespace diorama::sentences
