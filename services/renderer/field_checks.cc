#include "services/renderer/field_checks.h"

#include "absl/strings/escaping.h"
#include "common/utf8.h"

namespace diorama::renderer {

constexpr size_t kMaxTextBytes = 1000;

std::string Quoted(const std::string& text) {
  return absl::StrCat("\"", absl::CHexEscape(text.substr(0, 60)), "\"");
}

absl::Status CheckText(const std::string& field, const std::string& text) {
  if (text.size() <= kMaxTextBytes && IsUtf8(text)) return absl::OkStatus();
  return Invalid(field, " must be UTF-8 text of at most ", kMaxTextBytes, " bytes");
}

}  // namespace diorama::renderer
