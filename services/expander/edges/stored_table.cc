#include "services/expander/edges/stored_table.h"

#include <filesystem>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/files/files.h"
#include "platform/files/mapped_file.h"
#include "platform/knowledge/facts_files.h"

namespace diorama::expander {
namespace {

std::filesystem::path LocalCopy(const Environment& environment, const std::string& hash) {
  return environment.folders.home / "knowledge" / (hash + ".edges");
}

absl::StatusOr<StoredTable> Map(const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(MappedFile file, MappedFile::Open(path));
  ASSIGN_OR_RETURN(const EdgeTable table, EdgeTable::Open(file.bytes()));
  return StoredTable{table, std::make_shared<MappedFile>(std::move(file))};
}

}  // namespace

absl::StatusOr<StoredTable> OpenStoredTable(const Environment& environment,
                                            const std::string& hash) {
  const std::filesystem::path path = LocalCopy(environment, hash);
  if (auto mapped = Map(path); mapped.ok()) return mapped;

  const auto bytes = std::make_shared<std::string>();
  ASSIGN_OR_RETURN(*bytes, GetKnowledgeBlob(*environment.blobs, hash));
  const absl::StatusOr<EdgeTable> table = EdgeTable::Open(*bytes);
  if (!table.ok()) {
    return absl::Status(
        table.status().code(),
        absl::StrCat(table.status().message(), "; run `diorama knowledge clear` and import again"));
  }
  // With no writable home, the bytes stay in memory.
  if (WriteFileAtomically(path, *bytes).ok()) {
    if (auto mapped = Map(path); mapped.ok()) return mapped;
  }
  return StoredTable{*table, bytes};
}

void ForgetLocalCopy(const Environment& environment, const std::string& hash) {
  std::error_code harmless;
  if (!hash.empty()) std::filesystem::remove(LocalCopy(environment, hash), harmless);
}

}  // namespace diorama::expander
