// The values of facts. An error says what is wrong and what to write; the caller adds where.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/facts/description.h"

namespace diorama::facts {

// "a, b, c"
absl::StatusOr<std::vector<std::string>> ReadNames(absl::string_view text);

// "0.6", within `allowed`.
absl::StatusOr<double> ReadNumber(absl::string_view text, Range allowed);

// "3" or "2-4", within `allowed`.
absl::StatusOr<Range> ReadRange(absl::string_view text, Range allowed);

// "1.6 x 0.75 x 0.9"
absl::StatusOr<Size> ReadSize(absl::string_view text);

// "front, joins"
absl::StatusOr<std::vector<std::string>> ReadTraits(absl::string_view text);

// "planks #8a5a36, checker"
absl::StatusOr<std::vector<Finish>> ReadFinishes(absl::string_view text);

// "chair, 4-6 per table, likely 0.8"
absl::StatusOr<Content> ReadContent(absl::string_view text);

// "table, counter (0.5) gap 0.4". Labels and origins are left empty.
absl::StatusOr<std::vector<Relation>> ReadRelations(absl::string_view text);

}  // namespace diorama::facts
