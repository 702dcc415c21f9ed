#include "platform/files/secret_file.h"

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/files/files.h"

namespace diorama {

absl::StatusOr<std::string> ReadSecret(const std::string& flag, const std::string& path) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, kMaxSecretFileBytes);
  if (!bytes.ok()) {
    return Invalid(flag, " ", bytes.status().message());
  }
  // PowerShell's ">" writes UTF-16. Without a mark, the bytes may be a key and are left alone.
  const bool marked = bytes->starts_with("\xEF\xBB\xBF") || bytes->starts_with("\xFF\xFE");
  const std::string text = marked ? DecodeText(*bytes) : *bytes;
  const absl::string_view secret = absl::StripAsciiWhitespace(text);
  if (secret.empty()) return Invalid(flag, " ", path, " is empty");
  return std::string(secret);
}

}  // namespace diorama
