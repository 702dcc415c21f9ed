// ConceptNet's assertions, in each of the forms that they come in.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "services/expander/edges/edge_table.h"

namespace diorama::expander {

// As written: "/r/AtLocation" or "at location"; "/c/en/frying_pan/n/wn/artifact" or "Frying pan".
struct Assertion {
  absl::string_view relation;
  absl::string_view start;
  absl::string_view end;
  double weight = 1;
};

// Keeps the English assertions of the kinds that a room needs, and counts.
struct AssertionSink {
  absl::Status Add(const Assertion& assertion);

  EdgeTableBuilder builder;
  int64_t read = 0;
  int64_t kept = 0;
};

// Whether `text` names a relation that is kept.
bool IsKeptRelation(absl::string_view text);

// A line of the official dump: five fields between tabs, of which the last is JSON.
absl::Status ReadDumpLine(absl::string_view line, AssertionSink& sink);

// One reply of the API, or a list of them. Returns the last one's `view.nextPage`, if any.
// NOT_FOUND if it is one that says that the term is unknown.
absl::StatusOr<std::string> ReadApiReply(absl::string_view json, AssertionSink& sink);

}  // namespace diorama::expander
