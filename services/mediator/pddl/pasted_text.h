#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "services/mediator/pddl/reader.h"

namespace diorama::pddl {

// The text of `source` in lower case, without what word processors, PDFs, web pages and mail do to
// it: typographic dashes and spaces, invisible marks, and a margin of line numbers or ">".
absl::StatusOr<std::string> PlainText(const Source& source);

}  // namespace diorama::pddl
