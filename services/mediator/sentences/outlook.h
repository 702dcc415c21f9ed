// Whether a story can be won: one way to win, or what can never happen, in the author's words.
#pragma once

#include <string>
#include <vector>

#include "services/mediator/sentences/lowering.h"
#include "services/mediator/sentences/pddl_text.h"

namespace diorama::sentences {

// The steps of one way to win, as sentences; none if there is no way or the search takes too long.
// Adds a fault for each ending that is out of reach. `text` is the story's own PDDL.
Names Foresee(const PddlText& text, const Lowered& lowered, Story& story);

}  // namespace diorama::sentences
