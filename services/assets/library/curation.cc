#include "services/assets/library/curation.h"

#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status_macros.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"

namespace diorama::assets {
namespace {

constexpr size_t kMaxTableBytes = size_t{4} << 20;

using Row = std::vector<std::string>;

struct Table {
  std::string file;
  Row columns;
  size_t required;  // The columns after these may be left off.
  std::function<absl::Status(const Row&)> add;
};

Row SplitRow(absl::string_view line) {
  Row row;
  for (const absl::string_view cell : absl::StrSplit(line, '\t')) {
    row.emplace_back(absl::StripAsciiWhitespace(cell));
  }
  while (!row.empty() && row.back().empty()) row.pop_back();
  return row;
}

absl::Status AddRow(const Table& table, Row row) {
  if (absl::EqualsIgnoreCase(row[0], table.columns[0])) return absl::OkStatus();
  if (absl::EqualsIgnoreCase(row[0], "format")) {
    if (row.back() == "1") return absl::OkStatus();
    return absl::InvalidArgumentError("this Diorama reads format 1 only");
  }
  if (row.size() < table.required || row.size() > table.columns.size()) {
    return absl::InvalidArgumentError(
        absl::StrCat("a row is ", absl::StrJoin(table.columns, ", "), ", with tabs between"));
  }
  row.resize(table.columns.size());
  absl::AsciiStrToLower(&row[0]);
  return table.add(row);
}

absl::Status AddRows(const Table& table, const std::string& path, absl::string_view text) {
  int number = 0;
  for (const absl::string_view line :
       absl::StrSplit(absl::StripPrefix(text, "\xef\xbb\xbf"), '\n')) {
    ++number;
    Row row = SplitRow(line);
    if (row.empty() || row[0].starts_with('#')) continue;
    if (const absl::Status status = AddRow(table, std::move(row)); !status.ok()) {
      return absl::InvalidArgumentError(absl::StrCat(path, ":", number, ": ", status.message()));
    }
  }
  return absl::OkStatus();
}

void AddNames(const std::string& list, std::vector<std::string>& names) {
  for (const absl::string_view name :
       absl::StrSplit(list, absl::ByAnyChar(",;"), absl::SkipWhitespace())) {
    AddName(names, NormalizeName(name));
  }
}

}  // namespace

absl::StatusOr<Curation> ReadCuration(const std::filesystem::path& folder) {
  Curation curation;
  const auto add_alias = [&](const Row& row) {
    AddNames(row[1], curation.aliases[row[0]].names);
    AddNames(row[2], curation.aliases[row[0]].styles);
    return absl::OkStatus();
  };
  const auto add_correction = [&](const Row& row) {
    return AddCorrection(absl::AsciiStrToLower(row[1]), row[2], curation.corrections[row[0]]);
  };
  const auto add_period = [&](const Row& row) {
    AddNames(row[0], curation.periods);
    return absl::OkStatus();
  };
  for (const Table& table :
       {Table{"aliases.tsv", {"model", "things", "styles"}, 2, add_alias},
        Table{"corrections.tsv", {"model", "correction", "value"}, 2, add_correction},
        Table{"periods.tsv", {"style"}, 1, add_period}}) {
    const std::filesystem::path path = folder / table.file;
    const absl::StatusOr<std::string> text = ReadFile(path, kMaxTableBytes);
    if (absl::IsNotFound(text.status())) {
      return absl::FailedPreconditionError(
          absl::StrCat(path.string(), " is missing: set DIORAMA_DATA to Diorama's data folder"));
    }
    RETURN_IF_ERROR(text.status());
    RETURN_IF_ERROR(AddRows(table, path.string(), *text));
    curation.hash = ContentHash(curation.hash + *text);
  }
  return curation;
}

}  // namespace diorama::assets
