#pragma once

#include <string_view>
#include <vector>

#include "services/assets/recipes/arguments.h"
#include "services/assets/recipes/piece.h"

namespace diorama::assets {

// Whether `verb` draws part of a plant or a rock: limb, frond, foliage, rock or strata.
bool IsNaturalShape(std::string_view verb);

// None if its box is empty, or after a fault.
std::vector<Piece> DrawNaturalShape(std::string_view verb, Arguments& arguments,
                                    Evaluator& evaluator, const Frame& frame);

}  // namespace diorama::assets
