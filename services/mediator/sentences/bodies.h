// The clauses after the colon of an action or a rule: what must be so, what changes, what is said.
#pragma once

#include <optional>
#include <vector>

#include "services/mediator/sentences/nouns.h"

namespace diorama::sentences {

enum class BodyStyle {
  kAction,   // A clause says by "must" or "now" what it is.
  kOutcome,  // A plain clause is a change.
  kRefusal,  // What is said is why the action is not taken.
};

Body ReadBody(const std::vector<Sentence>& clauses, BodyStyle style, const Scope& scope,
              Story& story);

// "the story ends in defeat saying "Caught"", "the player wins". It has no condition yet.
std::optional<Passage> ReadEnding(Words words, Story& story);

// The words of a typed command, in which each [slot] is what `slot` makes of it.
Names ReadCommand(const Token& quotation, const std::function<std::string(Words)>& slot,
                  Story& story);

}  // namespace diorama::sentences
