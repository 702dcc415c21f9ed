// What the noun phrases of rules and conditions stand for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/mediator/sentences/story.h"

namespace diorama::sentences {

// Where a clause stands.
struct Scope {
  // A name that an action or a rule gives to one of its arguments.
  struct Alias {
    std::string words;
    std::string term;
    std::string kind;
  };

  // The first that fits wins.
  std::vector<Alias> aliases;
  // Empty outside actions and the rules about them.
  std::string actor;
  bool library = false;
};

struct Referent {
  enum class Quantity { kOne, kSome, kEvery, kNone };

  // An object or an argument, or for any other quantity than one, a new variable.
  std::string term;
  std::string kind;
  Quantity quantity = Quantity::kOne;
  // What else is said of the variable: "a lit thing".
  Formula restriction;
};

// `variable` is used for "a key", "someone" and the like. Nothing if the words name nothing.
std::optional<Referent> FindReferent(Words words, const Scope& scope, Story& story,
                                     const std::string& variable = "?x");

// The one object that the words name, or empty.
std::string FindThing(Words words, const Story& story);

// The fault for words that name nothing, with the likeliest cure. Returns false.
bool FailUnknown(Words words, Story& story);

// What is known in "knows the password" and "knows that the bridge is down". A new name makes a new
// topic.
std::optional<Referent> FindKnown(Words words, const Scope& scope, Story& story,
                                  const std::string& variable = "?x");

// That `body` holds of the referent, or of some, all or none of them.
Formula Quantified(const Referent& referent, Formula body);

// That `term`, which is known to be of `own_kind`, is of `kind`.
Formula IsOfKind(const std::string& term, const std::string& own_kind, const std::string& kind,
                 const Story& story);

// The objects that it may stand for.
Names CandidatesOf(const Referent& referent, const Story& story);

}  // namespace diorama::sentences
