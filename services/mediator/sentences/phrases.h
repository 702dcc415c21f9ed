// The phrases that name actions: "cut a rope with the knife" makes one, and "taking the idol" picks
// among those that there are.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "services/mediator/sentences/nouns.h"

namespace diorama::sentences {

// An action with its parameters, its name in words and its first command. `who` is empty for the
// player. Nothing after a fault.
std::optional<Action> MakeAction(Words who, Words phrase, bool library, Story& story);

// Where the clauses of an action stand.
Scope ScopeOf(const Action& action, const Story& story);

// An action that a phrase speaks of.
struct Fit {
  Action* action = nullptr;
  // Of its arguments.
  Formula when;
  Scope scope;
  // By variable, what the phrase allows, if it says.
  std::map<std::string, Names> candidates;
};

// With `strict`, a thing must have the properties that the library's action asks of it.
std::vector<Fit> FindFits(Words who, Words phrase, bool strict, Story& story);

// "Martha" and "takes the key". The first is empty if the words start with a verb.
std::pair<Words, Words> SplitSubject(Words words, Story& story);

}  // namespace diorama::sentences
