#pragma once

#include <string>
#include <vector>

namespace diorama::assets {

// The name without its first word, then its first two, down to its head noun. "Bottle of wine"
// and "bowl with fruit" have theirs before the preposition.
std::vector<std::string> Endings(std::string name);

}  // namespace diorama::assets
