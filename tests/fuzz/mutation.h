#pragma once

#include <string>

#include "common/random.h"

namespace diorama::fuzz {

// Changes a number, a word, a line or a bracketed group. Unlike most changes of single bytes, that
// leaves JSON, PDDL and tables well formed, and so tries the code behind the parser.
void MutateText(std::string& text, Random& random);

}  // namespace diorama::fuzz
