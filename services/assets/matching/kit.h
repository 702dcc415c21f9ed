// The models of a pack that are no things: the pieces of its shell, and its figures.
#pragma once

#include <map>
#include <set>
#include <string>

#include "services/assets/added/added_index.h"
#include "services/assets/matching/matcher.h"

namespace diorama::assets {

// The plainest wall of the most wanted library, and the pieces that go with it, by their roles.
std::map<v1::StoredModel::Role, const Listing*> ChooseKit(const AddedIndex& added,
                                                          const Selection& selection);

// The figure that the most of a character's words suit, of those that are `cast` the least often.
// Null if there is none.
const Listing* ChooseFigure(const AddedIndex& added, const Wanted& character,
                            const Selection& selection, uint32_t seed,
                            std::map<const Listing*, int>& cast);

}  // namespace diorama::assets
