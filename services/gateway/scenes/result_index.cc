#include "services/gateway/scenes/result_index.h"

#include "platform/store/snapshot.h"
#include "platform/telemetry/log.h"

namespace diorama::gateway {
namespace {

std::string PlaceOf(const std::string& key) { return kCachedResults + key.substr(0, 5); }

}  // namespace

std::optional<v1::SceneFiles> ResultIndex::Find(const std::string& key) const {
  const std::string found = environment_.store->Get(PlaceOf(key)).value_or("").value_or("");
  v1::SceneFiles files;
  if (!found.starts_with(key) || !files.ParseFromString(found.substr(key.size()))) return {};
  for (const std::string& hash : {files.scene(), files.glb(), files.picture()}) {
    if (!hash.empty() && !environment_.blobs->Contains(hash)) return {};
  }
  for (const v1::WorldFile& other : files.others()) {
    if (!environment_.blobs->Contains(other.hash())) return {};
  }
  return files;
}

void ResultIndex::Add(const std::string& key, const v1::SceneFiles& files) const {
  const absl::StatusOr<bool> added = environment_.store->Commit(
      Change().Put(PlaceOf(key), key + files.SerializeAsString(), lifetime_));
  if (!added.ok()) LogFailure("cache a result", added.status());
}

}  // namespace diorama::gateway
