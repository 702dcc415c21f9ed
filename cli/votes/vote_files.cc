#include "cli/votes/vote_files.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/votes/csv_cell.h"
#include "common/accents.h"
#include "common/status_macros.h"
#include "common/table.h"
#include "platform/files/files.h"
#include "services/relations/aggregation/numbering.h"
#include "services/relations/consensus/answer.h"
#include "services/relations/consensus/naming.h"

namespace diorama::cli {
namespace {

using Cells = std::vector<std::string>;

constexpr size_t kMaxFileBytes = size_t{512} << 20;
constexpr size_t kMaxVotesToAggregate = 20'000'000;
// An import is held in memory, and is one write to the store.
constexpr size_t kMaxVotesToImport = 2'000'000;
// Looking up a name is mostly a wait for memory, and this many wait side by side.
constexpr size_t kRowsAtOnce = 6;

absl::Status ReadRows(const VoteFile& file, TableColumns columns,
                      const std::function<absl::Status(Cells&)>& take) {
  if (!file.headings.empty()) {
    if (file.headings.size() != columns.required) {
      const auto first = columns.wanted.begin();
      return absl::InvalidArgumentError(
          absl::StrCat("--columns takes ", columns.required, " headings, those that stand for ",
                       absl::StrJoin(first, first + columns.required, ",")));
    }
    std::ranges::copy(file.headings, columns.wanted.begin());
  }
  const absl::StatusOr<std::string> bytes = ReadFile(file.path, kMaxFileBytes);
  if (!bytes.ok()) return absl::InvalidArgumentError(bytes.status().message());
  const auto check_and_take = [&](TableRow& row) -> absl::Status {
    if (!row.problem.empty()) return absl::InvalidArgumentError(row.problem);
    for (size_t i = 0; i < row.cells.size(); ++i) {
      RemoveFormulaGuard(row.cells[i]);
      ComposeAccents(row.cells[i]);
      if (i >= columns.required || !row.cells[i].empty()) continue;
      return absl::InvalidArgumentError(columns.wanted[i] +
                                        " is empty; fill it in, or remove the row");
    }
    return take(row.cells);
  };
  bool any = false;
  const auto take_row = [&](TableRow& row) {
    any = true;
    const absl::Status status = check_and_take(row);
    if (status.ok()) return status;
    return absl::InvalidArgumentError(
        absl::StrCat(file.path, ":", row.line, ": ", status.message()));
  };
  RETURN_IF_ERROR(ReadTableRows(*bytes, file.path, columns, take_row).status());
  if (any) return absl::OkStatus();
  return absl::InvalidArgumentError(file.path + ": has no votes; add a row for each");
}

// Numbers the labels in alphabetical order, so that the order of the rows breaks no tie.
std::vector<std::string> MergeLabels(const relations::Numbering& spellings,
                                     std::vector<relations::Ballot>& cast) {
  std::map<std::string, std::vector<int32_t>> by_label;
  for (int32_t i = 0; i < spellings.size(); ++i) {
    by_label[absl::AsciiStrToLower(spellings[i])].push_back(i);
  }
  std::vector<int64_t> uses(spellings.size());
  for (const relations::Ballot& ballot : cast) ++uses[ballot.label];
  std::vector<std::string> labels;
  std::vector<int32_t> number_of(spellings.size());
  for (const auto& [label, its_spellings] : by_label) {
    for (const int32_t i : its_spellings) number_of[i] = static_cast<int32_t>(labels.size());
    labels.push_back(
        spellings[std::ranges::max(its_spellings, {}, [&](int32_t i) { return uses[i]; })]);
  }
  for (relations::Ballot& ballot : cast) ballot.label = number_of[ballot.label];
  return labels;
}

}  // namespace

absl::StatusOr<LabelledTasks> ReadLabelledTasks(const VoteFile& file) {
  relations::Numbering tasks;
  relations::Numbering workers;
  relations::Numbering spellings;
  std::vector<relations::Ballot> cast;
  std::vector<Cells> pending;
  const auto number_pending = [&] {
    for (const Cells& cells : pending) {
      cast.push_back({tasks.Of(cells[0]), workers.Of(cells[1]), spellings.Of(cells[2])});
    }
    pending.clear();
  };
  const auto take = [&](Cells& cells) {
    if (pending.size() == kRowsAtOnce) number_pending();
    tasks.Prefetch(cells[0]);
    workers.Prefetch(cells[1]);
    pending.push_back(std::move(cells));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadRows(file, {{"task", "worker", "label"}, 3, kMaxVotesToAggregate}, take));
  number_pending();
  std::vector<std::string> labels = MergeLabels(spellings, cast);
  relations::Ballots ballots(cast, tasks.size(), workers.size(), static_cast<int>(labels.size()));
  return LabelledTasks{std::move(tasks).TakeTexts(), std::move(labels), std::move(ballots)};
}

absl::StatusOr<std::vector<relations::Vote>> ReadRelationVotes(const VoteFile& file) {
  const TableColumns columns{
      {"place", "subject", "object", "worker", "label", "partner"}, 5, kMaxVotesToImport};
  std::vector<relations::Vote> votes;
  const auto take = [&](Cells& cells) -> absl::Status {
    for (size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty()) continue;
      RETURN_IF_ERROR(relations::CheckVoteName(columns.wanted[i].c_str(), cells[i]));
    }
    ASSIGN_OR_RETURN(const relations::Answer answer, relations::ReadAnswer(cells[4]));
    votes.push_back({cells[0], cells[1], cells[2], cells[3], relations::LabelOf(answer), cells[5]});
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadRows(file, columns, take));
  return votes;
}

}  // namespace diorama::cli
