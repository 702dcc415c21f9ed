// A style is an abstract place of the facts, named "WORD style", that is laid over another place.
#pragma once

#include <string>
#include <vector>

#include "common/facts/facts.h"

namespace diorama::expander {

bool IsStyle(const facts::Facts& facts, const std::string& word);

// The place `name`, with the look and things of each of `words` that it has not got anyway. A word
// with no facts still chooses among models.
facts::Place DescribeInStyles(const facts::Facts& facts, const std::string& name,
                              const std::vector<std::string>& words);

}  // namespace diorama::expander
