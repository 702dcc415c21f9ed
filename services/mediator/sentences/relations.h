// What one clause says: its subject, its verb and the rest, as a formula.
#pragma once

#include <optional>

#include "services/mediator/sentences/nouns.h"

namespace diorama::sentences {

// Whether a clause asks if something is so, or makes it so.
enum class Mood { kAsking, kMaking };

// `predicate` starts with its verb. Nothing after a fault.
std::optional<Formula> ReadClause(Words subject, Words predicate, const Scope& scope, Mood mood,
                                  Story& story);

bool IsNegated(Words predicate);

// The predicate that says who is "the murderer", which is declared if it is new.
std::string RoleFor(Words words, Story& story);

}  // namespace diorama::sentences
