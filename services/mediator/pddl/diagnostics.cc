#include "services/mediator/pddl/diagnostics.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace diorama::pddl {
namespace {

constexpr size_t kMaxWarnings = 100;

}  // namespace

void Diagnostics::Fail(const Expression& at, Message message) {
  if (ok()) error_ = absl::InvalidArgumentError(at.Place() + message());
}

void Diagnostics::Warn(const Expression& at, Message message) {
  if (strict_) {
    Fail(at, message);
  } else if (warnings_.size() < kMaxWarnings) {
    warnings_.push_back(at.Place() + message());
  } else {
    ++warnings_left_out_;
  }
}

void Diagnostics::Fail(const Expression& at, const std::string& message) {
  Fail(at, [&] { return message; });
}

void Diagnostics::Warn(const Expression& at, const std::string& message) {
  Warn(at, [&] { return message; });
}

bool Diagnostics::Expect(const Expression& list, size_t count, const char* form) {
  if (list.items.size() == count + 1) return true;
  Fail(list, absl::StrCat("\"", list.Head(), "\" takes ", count, count == 1 ? " part" : " parts",
                          "; write ", form));
  return false;
}

bool Diagnostics::Spend(const Expression& at, size_t parts) {
  parts_ += parts;
  if (parts_ > kMaxParts) {
    Fail(at, absl::StrCat("the task has over ", kMaxParts, " parts; make it smaller"));
  }
  return ok();
}

std::vector<std::string> Diagnostics::Warnings() const {
  std::vector<std::string> warnings = warnings_;
  // Those that guess at a misspelt name are the likeliest to matter.
  std::ranges::stable_partition(warnings, [](const auto& text) { return text.ends_with('?'); });
  if (warnings_left_out_ > 0) warnings.push_back(absl::StrCat("and ", warnings_left_out_, " more"));
  return warnings;
}

}  // namespace diorama::pddl
