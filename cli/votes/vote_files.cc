#include "cli/votes/vote_files.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "common/table.h"
#include "common/utf8.h"
#include "common/words.h"
#include "platform/files/files.h"
#include "services/relations/aggregation/numbering.h"
#include "services/relations/consensus/claim.h"

namespace diorama::cli {
namespace {

// A signed number, or an id like "-x7_a", calls nothing and stays as it is.
bool IsFormula(std::string_view text) {
  if (text.starts_with('=') || text.starts_with('@')) return true;
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || c == '.' || c == '-' || c == '+' || c == '_';
  };
  return (text.starts_with('+') || text.starts_with('-')) && !std::ranges::all_of(text, is_plain);
}

// Also what is a formula behind apostrophes, so that taking one off is always right.
bool NeedsGuard(std::string_view text) {
  return IsFormula(text.substr(std::min(text.find_first_not_of('\''), text.size())));
}

using Cells = std::vector<std::string>;

constexpr size_t kMaxFileBytes = size_t{512} << 20;
constexpr size_t kMaxVotesToAggregate = 20'000'000;
// An import is held in memory, and is one write to the store.
constexpr size_t kMaxVotesToImport = 2'000'000;
// Looking up a name is mostly a wait for memory, and this many wait side by side.
constexpr size_t kRowsAtOnce = 6;
constexpr std::array kNo = {"no", "false", "0", "na", "{}"};

// The columns in which platforms say that work does not count, and the words that say so:
// Mechanical Turk's, Toloka's, Prolific's, Appen's and Label Studio's. Any text under "Reject"
// rejects it.
struct Verdict {
  const char* column;
  std::vector<std::string> words;
};
const auto& Verdicts() {
  static const auto& verdicts =
      *new std::vector<Verdict>{{"assignmentstatus", {"rejected"}},
                                {"reject", {}},
                                {"assignment:status", {"rejected", "expired"}},
                                {"status", {"rejected", "returned", "timed-out", "expired"}},
                                {"_tainted", {"true"}},
                                {"was_cancelled", {"true"}}};
  return verdicts;
}

bool Rejects(const Verdict& verdict, const std::string& cell) {
  if (cell.empty()) return false;
  const std::string word = absl::AsciiStrToLower(cell);
  return verdict.words.empty() ? !HasName(kNo, word) : HasName(verdict.words, word);
}

// The last of the required columns is the label. Rows that are no votes are left out, with a note.
absl::Status ReadRows(const VoteFile& file, TableColumns columns,
                      const std::function<absl::Status(const Cells&)>& take) {
  if (!file.headings.empty()) {
    if (file.headings.size() != columns.required) {
      const auto first = columns.wanted.begin();
      return Invalid("--columns takes ", columns.required, " headings, those that stand for ",
                     absl::StrJoin(first, first + columns.required, ","));
    }
    std::ranges::copy(file.headings, columns.wanted.begin());
  }
  columns.ids = columns.wanted;
  std::erase(columns.ids, "place");
  const size_t own = columns.wanted.size();
  std::vector<Verdict> verdicts = Verdicts();
  std::erase_if(verdicts, [&](const Verdict& one) { return HasName(columns.wanted, one.column); });
  for (const Verdict& verdict : verdicts) columns.wanted.emplace_back(verdict.column);

  const absl::StatusOr<std::string> bytes = ReadFile(file.path, kMaxFileBytes);
  if (!bytes.ok()) return Invalid(bytes.status().message());
  int64_t taken = 0;
  int64_t skipped = 0;
  int64_t rejected = 0;
  const auto check_and_take = [&](TableRow& row) -> absl::Status {
    if (!row.problem.empty()) return Invalid(row.problem);
    for (size_t i = 0; i < verdicts.size(); ++i) {
      if (!Rejects(verdicts[i], row.cells[own + i])) continue;
      ++rejected;
      return absl::OkStatus();
    }
    for (size_t i = 0; i < own; ++i) {
      RemoveFormulaGuard(row.cells[i]);
      ComposeAccents(row.cells[i]);
      if (i + 1 >= columns.required || !row.cells[i].empty()) continue;
      return Invalid(columns.wanted[i], " is empty; fill it in, or remove the row");
    }
    // Mechanical Turk writes an empty answer as {}.
    const std::string& label = row.cells[columns.required - 1];
    const bool is_blank = label.empty() || label == "{}";
    ++(is_blank ? skipped : taken);
    return is_blank ? absl::OkStatus() : take(row.cells);
  };
  const auto take_row = [&](TableRow& row) {
    const absl::Status status = check_and_take(row);
    return status.ok() ? status : Invalid(file.path, ":", row.line, ": ", status.message());
  };
  ASSIGN_OR_RETURN(Table table, ReadTableRows(*bytes, file.path, columns, take_row));
  if (taken == 0) {
    return Invalid(file.path, ": has no votes",
                   skipped + rejected > 0 ? " but skipped or rejected ones" : "",
                   "; add a row for each");
  }
  if (skipped > 0) {
    table.notes.push_back(absl::StrCat(file.path, ": passed over ",
                                       Counted(skipped, "skipped question"), ", with no label"));
  }
  if (rejected > 0) {
    table.notes.push_back(absl::StrCat(file.path, ": passed over ", Counted(rejected, "row"),
                                       " of rejected work, which is no vote"));
  }
  if (file.on_note) std::ranges::for_each(table.notes, file.on_note);
  return absl::OkStatus();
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

void AppendCell(std::string& line, std::string_view text, char end) {
  const auto is_special = [](char c) { return c == ',' || c == '"' || c == '\r' || c == '\n'; };
  // Unquoted, these two would start a comment.
  const bool quoted =
      text.starts_with('#') || text.starts_with('`') || std::ranges::any_of(text, is_special);
  if (quoted) line += '"';
  if (NeedsGuard(text)) line += '\'';
  if (quoted) {
    for (const char c : text) line.append(c == '"' ? 2 : 1, c);
    line += '"';
  } else {
    line += text;
  }
  line += end;
}

void RemoveFormulaGuard(std::string& cell) {
  if (cell.starts_with('\'') && NeedsGuard(cell)) cell.erase(0, 1);
}

absl::StatusOr<LabelledTasks> ReadLabelledTasks(const VoteFile& file) {
  relations::Numbering tasks;
  relations::Numbering workers;
  relations::Numbering spellings;
  std::vector<relations::Ballot> cast;
  std::vector<std::array<std::string, 3>> pending;
  const auto number_pending = [&] {
    for (const auto& [task, worker, label] : pending) {
      cast.push_back({tasks.Of(task), workers.Of(worker), spellings.Of(label)});
    }
    pending.clear();
  };
  const auto take = [&](const Cells& cells) {
    if (pending.size() == kRowsAtOnce) number_pending();
    tasks.Prefetch(cells[0]);
    workers.Prefetch(cells[1]);
    pending.push_back({cells[0], cells[1], cells[2]});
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
      {"place", "subject", "object", "worker", "label", "partner", "round"}, 5, kMaxVotesToImport};
  std::vector<relations::Vote> votes;
  const auto take = [&](const Cells& cells) -> absl::Status {
    for (size_t i = 0; i < columns.wanted.size(); ++i) {
      if (cells[i].empty()) continue;
      RETURN_IF_ERROR(relations::CheckVoteName(columns.wanted[i].c_str(), cells[i]));
    }
    ASSIGN_OR_RETURN(const relations::Label answer, relations::ReadCrowdLabel(cells[4]));
    votes.push_back({cells[0], cells[1], cells[2], cells[3], answer, cells[5], cells[6]});
    // An anonymous player's vote stays one in another store. No other round is of use.
    if (!votes.back().IsFromGame()) votes.back().round.clear();
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadRows(file, columns, take));
  return votes;
}

}  // namespace diorama::cli
