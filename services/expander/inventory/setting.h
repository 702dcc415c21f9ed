#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/facts/facts.h"
#include "diorama/v1/knowledge.pb.h"

namespace diorama::expander {

// The empty room but for its names and look, picked from the place's ranges and lists. With no
// seed: the middle, and the first.
v1::Place DrawSetting(const facts::Place& place, std::optional<uint32_t> seed);

// A style is an abstract place of the facts, named "WORD style", that is laid over another place.
bool IsStyle(const facts::Facts& facts, const std::string& word);

// The places of those of `words` that are styles which `place` has not got anyway.
std::vector<std::string> LayersOver(const facts::Facts& facts, const facts::Place& place,
                                    const std::vector<std::string>& words);

// The place `name`, with the look and things of each of `words` that it has not got anyway. A word
// with no facts still chooses among models.
facts::Place DescribeInStyles(const facts::Facts& facts, const std::string& name,
                              const std::vector<std::string>& words);

}  // namespace diorama::expander
