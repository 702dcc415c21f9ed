#include "services/expander/edges/edge_store.h"

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <system_error>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/draft_file.h"
#include "platform/files/mapped_file.h"
#include "platform/knowledge/facts_files.h"

namespace diorama::expander {
namespace {

std::filesystem::path LocalCopy(const Environment& environment, const std::string& hash) {
  return environment.folders.home / "knowledge" / (hash + ".edges");
}

// A copy that is known to be sound is given a time of change that no later write leaves it with, so
// that a large table need not be read through by every command. It is in whole seconds, and within
// what any file system holds.
constexpr auto kSeal = std::chrono::sys_days(std::chrono::year(2001) / 1 / 1);

absl::StatusOr<StoredTable> Map(const std::filesystem::path& path, const std::string& hash) {
  ASSIGN_OR_RETURN(MappedFile file, MappedFile::Open(path));
  const std::filesystem::file_time_type seal =
      std::chrono::file_clock::from_sys(std::chrono::system_clock::time_point(kSeal));
  if (std::error_code error; std::filesystem::last_write_time(path, error) != seal) {
    if (ContentHash({file.bytes().data(), file.bytes().size()}) != hash) {
      return absl::DataLossError("the copy is damaged");
    }
    std::filesystem::last_write_time(path, seal, error);
  }
  ASSIGN_OR_RETURN(const EdgeTable table, EdgeTable::Open(file.bytes()));
  return StoredTable{table, std::make_shared<MappedFile>(std::move(file))};
}

}  // namespace

absl::StatusOr<StoredTable> OpenStoredTable(const Environment& environment,
                                            const std::string& hash) {
  const std::filesystem::path path = LocalCopy(environment, hash);
  const bool has_home = !environment.folders.home.empty();
  if (has_home) {
    if (auto mapped = Map(path, hash); mapped.ok()) return mapped;
  }

  const auto bytes = std::make_shared<std::string>();
  ASSIGN_OR_RETURN(*bytes, GetKnowledgeBlob(*environment.blobs, hash));
  const absl::StatusOr<EdgeTable> table = EdgeTable::Open(*bytes);
  if (absl::IsDataLoss(table.status())) {
    return absl::DataLossError(absl::StrCat(
        table.status().message(),
        "; whoever runs Diorama here can run `diorama knowledge clear` and import again"));
  }
  RETURN_IF_ERROR(table.status());
  // With no writable home, the bytes stay in memory.
  if (has_home && WriteFileDurably(path, *bytes).ok()) {
    if (auto mapped = Map(path, hash); mapped.ok()) return mapped;
  }
  return StoredTable{*table, bytes};
}

void ForgetLocalCopy(const Environment& environment, const std::string& hash) {
  std::error_code harmless;
  if (!hash.empty()) std::filesystem::remove(LocalCopy(environment, hash), harmless);
}

std::vector<Edge> EdgeStore::Find(Link link, EdgeTable::Direction direction,
                                  absl::string_view name) const {
  std::vector<Edge> edges;
  for (const StoredTable& stored : tables) stored.table.Find(link, direction, name, edges);
  if (tables.size() < 2) return edges;
  // An edge that was both imported and looked up counts once.
  std::ranges::sort(edges, {}, [](const Edge& e) { return std::tuple(e.start, e.end, -e.weight); });
  const auto ends = [](const Edge& edge) { return std::pair(edge.start, edge.end); };
  edges.erase(std::ranges::unique(edges, {}, ends).begin(), edges.end());
  return edges;
}

}  // namespace diorama::expander
