#include "services/renderer/field_checks.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "common/utf8.h"

namespace diorama::renderer {

constexpr size_t kMaxTextBytes = 1000;

std::string Quoted(const std::string& text) {
  return absl::StrCat("\"", absl::CHexEscape(text.substr(0, 60)), "\"");
}

absl::Status CheckRange(const std::string& field, double value, double low, double high) {
  if (value >= low && value <= high) return absl::OkStatus();
  return Invalid(absl::StrFormat("%s is %g; it must be from %g to %g", field, value, low, high));
}

absl::Status CheckCount(const std::string& field, int count, int most) {
  if (count <= most) return absl::OkStatus();
  return Invalid(field, " has ", count, " entries; the limit is ", most);
}

absl::Status CheckText(const std::string& field, const std::string& text) {
  if (text.size() <= kMaxTextBytes && IsUtf8(text)) return absl::OkStatus();
  return Invalid(field, " must be UTF-8 text of at most ", kMaxTextBytes, " bytes");
}

}  // namespace diorama::renderer
