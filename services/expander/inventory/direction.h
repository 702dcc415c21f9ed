// What a designer sets: period, wealth, palette, condition and time. See docs/direction.md.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/facts.h"
#include "diorama/v1/knowledge.pb.h"

namespace diorama::expander {

// An entry for Prompt::direction.
struct DirectionWord {
  std::string field;  // "period", "wealth", "palette", "condition" or "time".
  std::string value;  // Its own name, whichever synonym was used.
};

// What `words`, taken whole and in lower case, set: "art deco", "luxurious", "pastel", "earthy
// colours", "derelict", "at night". A palette's name that is also a plain colour or a thing
// ("navy", "forest") counts only before "palette", "colours", "tones" or "scheme".
std::optional<DirectionWord> ReadDirectionWords(const facts::Facts& facts,
                                                const std::string& words);

// The season or climate that `words` name: "snowy", "tropical". Only a place in the open asks,
// since a room's "winter" or "dry" means something else.
std::optional<DirectionWord> ReadWeatherWords(const std::string& words);

// `given`, then what the prompt `said`, then any period or wealth among `styles`, each by its own
// name. The look's seed is `seed` unless given. `styles` is left with that wealth and period first
// and no other, for DescribeInStyles. INVALID_ARGUMENT for an unknown value lists the known ones.
absl::StatusOr<v1::Direction> JoinDirection(const facts::Facts& facts,
                                            const std::map<std::string, std::string>& said,
                                            const v1::Direction& given,
                                            std::optional<uint32_t> seed,
                                            std::vector<std::string>& styles);

// The colours of a palette that JoinDirection has passed.
std::vector<std::string> ColoursOf(const facts::Facts& facts, const std::string& palette);

// As in Look. Empty if nothing was set that has a bearing on it.
std::optional<double> WearOf(const v1::Direction& direction);

}  // namespace diorama::expander
