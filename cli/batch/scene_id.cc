#include "cli/batch/scene_id.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/utf8.h"
#include "platform/blobs/content_hash.h"

namespace diorama::cli {
namespace {

constexpr size_t kMaxPromptBytesInId = 80;
constexpr size_t kHashDigits = 8;

}  // namespace

std::string IdFromPrompt(const std::string& prompt) {
  std::string id;
  for (const unsigned char c : absl::StrReplaceAll(prompt, {{"\u00A0", " "}})) {
    if (absl::ascii_isalnum(c) || !absl::ascii_isascii(c)) {
      id += absl::ascii_tolower(c);
    } else if (!id.empty() && id.back() != '-') {
      id += '-';
    }
  }
  if (id.ends_with('-')) id.pop_back();
  if (!id.empty() && id.size() <= kMaxPromptBytesInId) return id;
  id.resize(std::min(id.size(), kMaxPromptBytesInId));
  while (!IsUtf8(id)) id.pop_back();
  return absl::StrCat(id, id.empty() ? "" : "-", ContentHash(prompt).substr(0, kHashDigits));
}

absl::Status CheckId(const std::string& id) {
  const auto refuse = [&](const auto&... why) {
    return absl::InvalidArgumentError(absl::StrCat("id ", Quoted(id), " ", why...));
  };
  if (id.size() > kMaxIdBytes) return refuse("is over the limit of ", kMaxIdBytes, " bytes");
  const auto unfit = [](unsigned char c) {
    return c == '/' || c == '\\' || absl::ascii_iscntrl(c);
  };
  if (id.empty() || id.starts_with('.') || std::ranges::any_of(id, unfit)) {
    return refuse("must be a folder's plain name, with no slash and no dot at its start");
  }
  if (id == kModelsFolder || id.ends_with(".html") || id.ends_with(".jsonl")) {
    return refuse("is kept for the catalog's own files; choose another");
  }
  return absl::OkStatus();
}

}  // namespace diorama::cli
