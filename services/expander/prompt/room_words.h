// What a prompt says of the room itself.
#pragma once

#include <string>
#include <vector>

#include "services/expander/wishes/wishes.h"

namespace diorama::expander {

// Finds "6 by 4 m", "20 x 12 x 9 ft", "5 m wide" or "24 square metres", sets the width, depth and
// height, and removes those tokens.
void TakeRoomSize(std::vector<std::string>& tokens, Wishes& wishes);

// Applies a word for a room's size or tidiness. False if it is none.
bool ApplyAdjective(const std::string& word, Wishes& wishes);

}  // namespace diorama::expander
