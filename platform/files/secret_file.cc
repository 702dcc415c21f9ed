#include "platform/files/secret_file.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "platform/files/files.h"

namespace diorama {

absl::StatusOr<std::string> ReadSecret(const std::string& flag, const std::string& path) {
  const absl::StatusOr<std::string> bytes = ReadFile(path, kMaxSecretFileBytes);
  if (!bytes.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(flag, " ", bytes.status().message()));
  }
  const absl::string_view secret =
      absl::StripAsciiWhitespace(absl::StripPrefix(*bytes, "\xEF\xBB\xBF"));
  if (secret.empty()) return absl::InvalidArgumentError(absl::StrCat(flag, " ", path, " is empty"));
  return std::string(secret);
}

}  // namespace diorama
