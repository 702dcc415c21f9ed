#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "absl/status/statusor.h"
#include "platform/rpc/service.h"

namespace diorama {

inline constexpr size_t kMinTokenBytes = 16;
inline constexpr size_t kMaxTokenBytes = 1024;
inline constexpr size_t kMaxTokens = 10'000;
inline constexpr int kMaxRate = 1'000'000;  // Requests a second.

// What the holder of one token may do.
struct Grant {
  bool Allows(Scope scope) const;

  std::string name;  // For logs. Tokens of one name share a rate.
  std::set<Scope> scopes;
  std::optional<int> rate;  // Requests a second, and 0 for no limit.
};

class Tokens {
 public:
  // A table with the columns name, token, scopes and, if wanted, rate. INVALID_ARGUMENT names
  // `source` and the line, and quotes nothing from it.
  static absl::StatusOr<Tokens> Parse(std::string_view table, const std::string& source);

  // Null if there is no such token.
  const Grant* Find(std::string_view token) const;

 private:
  // By a token's hash, so that the time of a look-up tells nothing of the tokens.
  std::unordered_map<std::string, Grant> grants_;
};

// "generate", "play" or "administer"; empty for the other two.
std::string ScopeName(Scope scope);

}  // namespace diorama
