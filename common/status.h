// Making errors, and passing them on.
#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace diorama {

// INVALID_ARGUMENT, with the parts joined as its message.
template <typename... Parts>
absl::Status Invalid(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

}  // namespace diorama

// Returns from the calling function if `expression`, an absl::Status, is an error.
#define RETURN_IF_ERROR(expression)                                     \
  do {                                                                  \
    if (absl::Status macro_status = (expression); !macro_status.ok()) { \
      return macro_status;                                              \
    }                                                                   \
  } while (false)

// ASSIGN_OR_RETURN(const Room room, ReadRoom(text)) unwraps an absl::StatusOr or returns its error.
#define ASSIGN_OR_RETURN(target, expression) \
  DIORAMA_ASSIGN_OR_RETURN(DIORAMA_JOIN(status_or_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define DIORAMA_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                                \
  if (!result.ok()) return result.status();                  \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define DIORAMA_JOIN(a, b) DIORAMA_JOIN_EXPANDED(a, b)
#define DIORAMA_JOIN_EXPANDED(a, b) a##b
