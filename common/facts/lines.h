// One `key: value` line of a thing or place, read into the change that it makes. Inheritance is
// then only a matter of order: the farthest ancestor's changes are made first.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/description.h"

namespace diorama::facts {

// A thing that a line names, which must be defined somewhere.
struct Mention {
  std::string name;
  bool needs_size = false;
};

template <typename Subject>
struct Line {
  std::function<void(Subject&, const Origin&)> apply;
  std::vector<Mention> mentions;
};

// "a, b, c"
absl::StatusOr<std::vector<std::string>> ReadNames(absl::string_view text);

// "3" or "2-4", within `allowed`.
absl::StatusOr<Range> ReadRange(absl::string_view text, Range allowed);

// "#8a5a36, #e8dcc6"
absl::StatusOr<std::vector<std::string>> ReadColours(absl::string_view text);

// An error says what is wrong and what to write; the caller adds where. `key` and `value` are in
// lower case. `kind of`, `also called` and `abstract` are the caller's.
absl::StatusOr<Line<Thing>> ReadThingLine(const std::string& key, const std::string& value);
absl::StatusOr<Line<Place>> ReadPlaceLine(const std::string& key, const std::string& value);

}  // namespace diorama::facts
