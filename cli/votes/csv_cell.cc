#include "cli/votes/csv_cell.h"

#include <algorithm>

#include "absl/strings/ascii.h"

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

}  // namespace diorama::cli
