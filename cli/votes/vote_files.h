// The tables of votes that the command line reads and writes. Errors name the file and the line.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "services/relations/aggregation/ballots.h"
#include "services/relations/consensus/tally.h"

namespace diorama::cli {

// Appends `text` as one cell and then `end`. What could run as a formula gets a leading apostrophe.
void AppendCell(std::string& line, std::string_view text, char end);

// Takes that apostrophe off again.
void RemoveFormulaGuard(std::string& cell);

struct VoteFile {
  std::string path;
  // The headings of its columns in the usual order, in lower case. Empty for the usual ones.
  std::vector<std::string> headings;
  // Is told of rows that are no votes: skipped questions, rejected work and comments.
  std::function<void(const std::string&)> on_note;
};

// Votes on anything.
struct LabelledTasks {
  std::vector<std::string> tasks;   // In order of first sight.
  std::vector<std::string> labels;  // In alphabetical order; letter case does not tell them apart.
  relations::Ballots ballots;
};

// From the columns task, worker and label.
absl::StatusOr<LabelledTasks> ReadLabelledTasks(const VoteFile& file);

// From the columns place, subject, object, worker and label, and partner if there is one.
absl::StatusOr<std::vector<relations::Vote>> ReadRelationVotes(const VoteFile& file);

}  // namespace diorama::cli
