#include "cli/batch/catalog_entries.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "cli/batch/scene_id.h"
#include "platform/json/json.h"

namespace diorama::cli {

std::string LineOf(const v1::CatalogEntry& entry) { return ToJson(entry, JsonLayout::kOneLine); }

absl::Status ReadEntries(std::istream& lines, const std::string& source, HeldScenes& held) {
  std::string text;
  for (int line = 1; std::getline(lines, text); ++line) {
    v1::CatalogEntry entry;
    const absl::Status read = FromJson(text, source, entry, line);
    if (absl::EndsWith(read.message(), "update Diorama")) return read;
    // A kill can cut the last line short.
    if (text.empty() || (!read.ok() && lines.eof())) continue;
    if (entry.format() > kCatalogFormat) {
      return absl::InvalidArgumentError(absl::StrCat(
          source, ":", line, ": is in a newer format than this release reads; update Diorama"));
    }
    if (entry.format() != kCatalogFormat ||
        (entry.status() == kEntryDone && !CheckId(entry.id()).ok())) {
      return absl::InvalidArgumentError(
          absl::StrCat(source, ":", line, ": is not an entry of format ", kCatalogFormat,
                       "; remove that line, or choose another folder"));
    }
    if (entry.status() == kEntryDone) held[entry.id()] = entry;
    if (entry.status() == kEntryReplaced) held.erase(entry.id());
  }
  return absl::OkStatus();
}

}  // namespace diorama::cli
