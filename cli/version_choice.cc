#include "cli/version_choice.h"

#include <iostream>
#include <string>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "platform/store/editions.h"

namespace diorama::cli {
namespace {

constexpr char kKnowledgeFlag[] = "--knowledge-version";
constexpr char kLibraryFlag[] = "--library-version";
constexpr char kCurrent[] = "current";

absl::StatusOr<std::string> Choose(const char* flag, const std::string& asked,
                                   const std::string& earlier, const std::string& current) {
  if (asked == kCurrent) return current;
  if (!asked.empty()) {
    if (SameInstalledData(asked, current)) return asked;
    return absl::FailedPreconditionError(absl::StrCat(
        flag, " ", Quoted(asked), " was not made from the data that is installed, which is at ",
        current, "; copy one from a scene.json of this installation"));
  }
  if (earlier == current || !SameInstalledData(earlier, current)) return current;
  std::cerr << "note: going on with the version that this catalog was begun with; " << flag
            << " current takes the newer one\n";
  return earlier;
}

}  // namespace

absl::StatusOr<v1::Versions> VersionChoice::Settle(const v1::Versions& current) const {
  v1::Versions versions = current;
  ASSIGN_OR_RETURN(*versions.mutable_knowledge(), Choose(kKnowledgeFlag, asked.knowledge(),
                                                         earlier.knowledge(), current.knowledge()));
  ASSIGN_OR_RETURN(*versions.mutable_library(),
                   Choose(kLibraryFlag, asked.library(), earlier.library(), current.library()));
  return versions;
}

Parameter KnowledgeVersionFlag() {
  return {kKnowledgeFlag, "VERSION", "Older knowledge, as a scene.json names it; or current"};
}

Parameter LibraryVersionFlag() {
  return {kLibraryFlag, "VERSION", "Older models, as a scene.json names them; or current"};
}

v1::Versions ReadVersionFlags(const Arguments& arguments) {
  v1::Versions asked;
  asked.set_knowledge(DecodeText(arguments.Text(kKnowledgeFlag)));
  asked.set_library(DecodeText(arguments.Text(kLibraryFlag)));
  return asked;
}

}  // namespace diorama::cli
