#include "platform/web/url.h"

#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"

namespace diorama {

std::string EscapeUrlPart(const std::string& text) {
  std::string escaped;
  for (const unsigned char byte : text) {
    const bool is_plain =
        absl::ascii_isalnum(byte) || byte == '-' || byte == '.' || byte == '_' || byte == '~';
    escaped += is_plain ? absl::StrFormat("%c", byte) : absl::StrFormat("%%%02X", byte);
  }
  return escaped;
}

std::string UnescapeUrl(const std::string& text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '%' && at + 2 < text.size() && absl::ascii_isxdigit(text[at + 1]) &&
        absl::ascii_isxdigit(text[at + 2])) {
      plain += absl::HexStringToBytes(text.substr(at + 1, 2));
      at += 2;
    } else {
      plain += text[at];
    }
  }
  return plain;
}

const char* MediaTypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".txt") || name.ends_with(".jsonl")) return "text/plain; charset=utf-8";
  if (name.ends_with(".json")) return "application/json";
  if (name.ends_with(".svg")) return "image/svg+xml";
  if (name.ends_with(".png")) return "image/png";
  if (name.ends_with(".jpg")) return "image/jpeg";
  if (name.ends_with(".woff2")) return "font/woff2";
  return name.ends_with(".glb") ? "model/gltf-binary" : "application/octet-stream";
}

}  // namespace diorama
