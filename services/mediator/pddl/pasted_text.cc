#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/utf8.h"
#include "services/mediator/pddl/expression.h"

namespace diorama::pddl {
namespace {

using Replacement = std::pair<absl::string_view, absl::string_view>;

// clang-format off
constexpr auto kTypography = std::to_array<Replacement>({
    // Hyphens, dashes and the minus sign.
    {"\u2010", "-"}, {"\u2011", "-"}, {"\u2012", "-"}, {"\u2013", "-"}, {"\u2014", "-"},
    {"\u2212", "-"},
    // Spaces, bullets and ends of lines.
    {"\u00a0", " "}, {"\u2002", " "}, {"\u2003", " "}, {"\u2007", " "}, {"\u2009", " "},
    {"\u200a", " "}, {"\u202f", " "}, {"\u3000", " "}, {"\u2022", " "}, {"\u2028", "\n"},
    {"\u2029", "\n"},
    // What has no width.
    {"\u00ad", ""}, {"\u200b", ""}, {"\u200c", ""}, {"\u200d", ""}, {"\u200e", ""}, {"\u200f", ""},
    {"\u2060", ""}, {"\ufeff", ""},
    // Ligatures, and the punctuation of East Asian keyboards.
    {"\ufb00", "ff"}, {"\ufb01", "fi"}, {"\ufb02", "fl"}, {"\ufb03", "ffi"}, {"\ufb04", "ffl"},
    {"\uff08", "("}, {"\uff09", ")"}, {"\uff1a", ":"}, {"\uff1b", ";"},
    {"\uff1f", "?"}});
// Of HTML and Markdown, and the ends of a line in Word and of a file in DOS.
constexpr auto kMarkup = std::to_array<Replacement>({
    {"&nbsp;", " "}, {"&#160;", " "}, {"&gt;", ">"}, {"&lt;", "<"}, {"<br>", " "},
    {"<br/>", " "}, {"<br />", " "}, {"\\_", "_"}, {"\\-", "-"}, {"\v", "\n"}, {"\x1a", " "}});
// clang-format on

// What stands before "(define" on its line is a margin if it is only a number or marks of quoting.
void BlankMargin(std::string& text) {
  const size_t define = text.find("(define");
  if (define == std::string::npos) return;
  size_t at = text.rfind('\n', define) + 1;
  const std::string margin(absl::StripAsciiWhitespace(text.substr(at, define - at)));
  if (margin.empty() || margin.size() > 9 ||
      margin.find_first_not_of("0123456789.:|> ") != std::string::npos) {
    return;
  }
  const size_t digits = std::min(margin.find_first_not_of("0123456789"), margin.size());
  for (int64_t number = std::atoll(margin.c_str()); at < text.size(); at = text.find('\n', at)) {
    at = std::min(text.find_first_not_of(" \t\r\n", at), text.size());
    const std::string due = digits > 0 ? absl::StrCat(number, margin.substr(digits)) : margin;
    if (text.compare(at, due.size(), due) != 0) continue;
    std::fill_n(text.begin() + at, due.size(), ' ');
    ++number;
  }
}

}  // namespace

absl::StatusOr<std::string> PlainText(const Source& source) {
  std::string text = DecodeText(source.text);
  absl::AsciiStrToLower(&text);
  for (const char* start : {"{\\rtf", "<!doctype", "<html", "%pdf", "pk\3\4"}) {
    if (!absl::StartsWith(text, start)) continue;
    return absl::InvalidArgumentError(
        source.name + ":1:1: this is a formatted document or a web page; save it as plain text");
  }
  if (!std::ranges::all_of(text, absl::ascii_isascii)) absl::StrReplaceAll(kTypography, &text);
  absl::StrReplaceAll(kMarkup, &text);
  BlankMargin(text);
  return text;
}

}  // namespace diorama::pddl
