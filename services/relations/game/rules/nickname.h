#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"

namespace diorama::relations::game {

inline constexpr int kMaxNicknameCharacters = 24;

// `text` with single spaces and none at its ends, and otherwise as it was typed. INVALID_ARGUMENT
// if it is too long, or has a character that would disturb the text around it.
absl::StatusOr<std::string> ReadNickname(const std::string& text);

// For a player who gives none: "Misty Heron".
std::string MakeUpNickname(uint64_t seed);

}  // namespace diorama::relations::game
