// Checks of a message's fields. Errors are INVALID_ARGUMENT, and name the field.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "common/bounds.h"
#include "common/invalid.h"

namespace diorama::renderer {

inline constexpr double kFarthest = 1000;  // Metres: the limit of every length and position.
inline constexpr double kSlack = 0.002;    // Metres. Layouts are rounded to the millimetre.

// The start of a user's text, fit for a message.
std::string Quoted(const std::string& text);

absl::Status CheckText(const std::string& field, const std::string& text);

}  // namespace diorama::renderer
