#include "platform/knowledge/manifest.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "platform/blobs/content_hash.h"
#include "platform/store/editions.h"

namespace diorama {
namespace {

constexpr absl::string_view kFormat = "format 1";
constexpr int kMaxAttempts = 20;

absl::StatusOr<KnowledgeManifest> Parse(const std::string& text) {
  KnowledgeManifest manifest;
  if (text.empty()) return manifest;
  const std::vector<std::string> lines = absl::StrSplit(text, '\n', absl::SkipEmpty());
  bool readable = !lines.empty() && lines.front() == kFormat;
  for (size_t i = 1; readable && i < lines.size(); ++i) {
    std::vector<std::string> fields = absl::StrSplit(lines[i], absl::MaxSplits(' ', 2));
    fields.resize(3);
    readable = IsContentHash(fields[1]);
    if (fields[0] == "imported") manifest.imported_edges = fields[1];
    if (fields[0] == "looked-up") manifest.looked_up_edges = fields[1];
    if (fields[0] == "facts") manifest.facts.push_back({fields[2], fields[1]});
  }
  if (readable) return manifest;
  return absl::FailedPreconditionError(
      "the list of imported knowledge is in another format; whoever runs Diorama here can use the "
      "Diorama that wrote it, or run "
      "`diorama knowledge clear`");
}

}  // namespace

std::string KnowledgeManifest::Text() const {
  std::string text;
  if (!imported_edges.empty()) absl::StrAppend(&text, "imported ", imported_edges, "\n");
  if (!looked_up_edges.empty()) absl::StrAppend(&text, "looked-up ", looked_up_edges, "\n");
  for (const FactsFile& file : facts) {
    absl::StrAppend(&text, "facts ", file.blob, " ", absl::StrReplaceAll(file.name, {{"\n", " "}}),
                    "\n");
  }
  return text.empty() ? text : absl::StrCat(kFormat, "\n", text);
}

absl::StatusOr<KnowledgeManifest> ReadKnowledgeManifest(Store& store) {
  ASSIGN_OR_RETURN(const Edition edition, ReadEdition(store, kKnowledgeManifestKey));
  return Parse(edition.text);
}

absl::StatusOr<bool> EditKnowledgeManifest(
    Store& store, const std::function<absl::Status(KnowledgeManifest&)>& edit) {
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    ASSIGN_OR_RETURN(const Edition before, ReadEdition(store, kKnowledgeManifestKey));
    ASSIGN_OR_RETURN(KnowledgeManifest manifest, Parse(before.text));
    RETURN_IF_ERROR(edit(manifest));
    const std::string after = manifest.Text();
    if (after == before.text) return false;
    ASSIGN_OR_RETURN(const bool done, CommitEdition(store, kKnowledgeManifestKey, before, after));
    if (done) return true;
  }
  return absl::AbortedError("others keep changing the knowledge; try again");
}

}  // namespace diorama
