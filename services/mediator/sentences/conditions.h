// Reads clauses such as "the player has the key and the door is not locked". The same words serve
// as a condition, as what an action brings about, and as what is so at the start.
#pragma once

#include <optional>
#include <vector>

#include "services/mediator/sentences/nouns.h"

namespace diorama::sentences {

// Each returns nothing after a fault.
std::optional<Formula> ReadCondition(Words words, const Scope& scope, Story& story);
std::optional<std::vector<Change>> ReadChanges(Words words, const Scope& scope, Story& story);

// The alternatives of "Julian or Martha is the murderer" and "the key is in the desk or the chest".
std::optional<std::vector<Atom>> ReadAlternatives(Words words, Story& story);

// Whether the words start as a clause does: with the name of something, and then more.
bool StartsWithName(Words words, const Scope& scope, Story& story);

// The predicate of Glaive's (intends CHARACTER FACT), as pddl::Atom has it.
Atom Intention(const std::string& character, const Change& wanted);

}  // namespace diorama::sentences
