// Quotations for the player, with Inform's substitutions: "[The noun] is [if it is lit]warm[end
// if]."
#pragma once

#include <vector>

#include "services/mediator/sentences/nouns.h"

namespace diorama::sentences {

// The stretches of a quotation, each with the condition under which it is shown.
std::vector<Wording> ReadStretches(const Token& quotation, const Formula& when, const Scope& scope,
                                   Story& story);

// The whole texts that stretches can make, of which the first whose condition holds is the right
// one.
std::vector<Wording> WholeTexts(const std::vector<Wording>& stretches, Words at, Story& story);

// Both, for one quotation.
std::vector<Wording> ReadWordings(Words quotation, const Formula& when, const Scope& scope,
                                  Story& story);

}  // namespace diorama::sentences
