#include "platform/access/tokens.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/table.h"
#include "common/whole_number.h"
#include "platform/blobs/content_hash.h"

namespace diorama {
namespace {

constexpr size_t kMaxNameBytes = 64;
constexpr std::array kNamedScopes = {Scope::kGenerate, Scope::kPlay, Scope::kAdminister};

enum Column { kName, kToken, kScopes, kRate };

bool IsName(const std::string& name) {
  return !name.empty() && name.size() <= kMaxNameBytes && std::ranges::all_of(name, [](char c) {
    return absl::ascii_isalnum(c) || c == '.' || c == '-' || c == '_' || c == ' ';
  });
}

absl::StatusOr<Grant> ReadGrant(const TableRow& row) {
  if (!row.problem.empty()) {
    return Invalid("the cells do not fit the header; put spaces between scopes");
  }
  Grant grant{.name = row.cells[kName]};
  if (!IsName(grant.name)) {
    return Invalid("a name is 1 to ", kMaxNameBytes, " letters, digits, spaces and .-_");
  }
  if (const std::string& token = row.cells[kToken];
      token.size() < kMinTokenBytes || token.size() > kMaxTokenBytes ||
      !std::ranges::all_of(token, absl::ascii_isgraph)) {
    return Invalid("a token is ", kMinTokenBytes, " to ", kMaxTokenBytes,
                   " characters with no spaces; make one with `openssl rand -hex 24`");
  }
  for (const absl::string_view word : absl::StrSplit(absl::AsciiStrToLower(row.cells[kScopes]),
                                                     absl::ByAnyChar(" ,;+"), absl::SkipEmpty())) {
    const auto* scope = std::ranges::find(kNamedScopes, std::string(word), ScopeName);
    if (scope == kNamedScopes.end()) return Invalid("the scopes are generate, play and administer");
    grant.scopes.insert(*scope);
  }
  if (row.cells[kRate].empty()) return grant;
  const std::optional<uint32_t> rate = ParseWholeNumber(row.cells[kRate]);
  if (!rate || *rate > kMaxRate) {
    return Invalid("a rate is a whole number of requests a second, from 0 to ", kMaxRate);
  }
  grant.rate = static_cast<int>(*rate);
  return grant;
}

}  // namespace

bool Grant::Allows(Scope scope) const {
  return scope == Scope::kAnyone || scope == Scope::kAnyToken || scopes.contains(scope);
}

absl::StatusOr<Tokens> Tokens::Parse(std::string_view table, const std::string& source) {
  const absl::StatusOr<Table> read = ReadTable(
      table, source,
      {.wanted = {"name", "token", "scopes", "rate"}, .required = 3, .max_rows = kMaxTokens});
  // The table's own message may quote a line.
  if (!read.ok()) {
    return Invalid(source, " must be a table of up to ", kMaxTokens,
                   " rows under the header name,token,scopes");
  }
  Tokens tokens;
  for (const TableRow& row : read->rows) {
    absl::StatusOr<Grant> grant = ReadGrant(row);
    if (grant.ok() && tokens.grants_.emplace(ContentHash(row.cells[kToken]), *grant).second)
      continue;
    return Invalid(source, ":", row.line, ": ",
                   grant.ok() ? "an earlier row has this token" : grant.status().message());
  }
  return tokens;
}

const Grant* Tokens::Find(std::string_view token) const {
  const auto found = grants_.find(ContentHash(token));
  return found == grants_.end() ? nullptr : &found->second;
}

std::string ScopeName(Scope scope) {
  if (scope == Scope::kGenerate) return "generate";
  if (scope == Scope::kPlay) return "play";
  return scope == Scope::kAdminister ? "administer" : "";
}

}  // namespace diorama
