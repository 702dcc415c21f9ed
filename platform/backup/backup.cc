#include "platform/backup/backup.h"

#include <cerrno>
#include <fstream>
#include <set>
#include <system_error>
#include <utility>

#include "common/invalid.h"
#include "common/status_macros.h"
#include "platform/backup/backup_file.h"
#include "platform/blobs/folder_blob_store.h"
#include "platform/bucket/bucket_blob_store.h"
#include "platform/redis/redis_snapshot.h"
#include "platform/store/sqlite_store.h"
#include "platform/store/wall_clock.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;
using Kind = StoredItem::Kind;

// The gateway's index of cached results: up to a million keys, which name blobs that are not kept.
constexpr char kCachedResults[] = "result/";

fs::path StoreFile() { return FoldersFromEnvironment().home / "store.sqlite"; }

absl::Status Snapshot(const Backing& backing, const TakeItem& take) {
  if (backing.redis.empty()) return SnapshotSqliteStore(StoreFile(), kCachedResults, take);
  ASSIGN_OR_RETURN(const auto redis, RedisClient::Make(backing.redis, backing.redis_password_file));
  return SnapshotRedisStore(*redis, kCachedResults, take);
}

absl::StatusOr<std::vector<std::string>> KeptBlobs(const Backing& backing) {
  if (!backing.bucket.empty()) {
    ASSIGN_OR_RETURN(Bucket bucket, Bucket::WithKeys(backing.bucket, backing.bucket_keys_file));
    return ListKeptBlobs(std::move(bucket));
  }
  if (backing.redis.empty()) {
    return FolderBlobStore(FoldersFromEnvironment().home / "blobs").ListKept();
  }
  ASSIGN_OR_RETURN(const auto redis, RedisClient::Make(backing.redis, backing.redis_password_file));
  return ListKeptBlobs(*redis);
}

absl::StatusOr<BackupContents> Read(const fs::path& path, const TakeItem& take) {
  std::error_code error;
  if (const bool is_file = fs::is_regular_file(path, error); !is_file && !error) {
    return Invalid(path.string(), ": is not a plain file; name the file that holds the backup");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    return Invalid(path.string(), ": cannot read: ", std::generic_category().message(errno));
  }
  BackupContents contents;
  RETURN_IF_ERROR(ReadBackup(file, path.string(), [&](StoredItem item) {
    ++(item.kind == Kind::kKeptBlob ? contents.blobs : contents.records);
    return take(std::move(item));
  }));
  return contents;
}

// What takes everything out of the store.
absl::StatusOr<Change> Emptying(const Backing& backing) {
  Change change;
  std::set<std::string> streams;
  RETURN_IF_ERROR(Snapshot(backing, [&](StoredItem item) {
    if (item.kind == Kind::kValue) {
      change.Delete(std::move(item.name));
    } else if (streams.insert(item.name).second) {
      change.Drop(std::move(item.name));
    }
    return absl::OkStatus();
  }));
  return change;
}

}  // namespace

absl::StatusOr<BackupContents> BackUp(const Backing& backing, const fs::path& file) {
  std::error_code error;
  if (fs::exists(file, error) &&
      !(fs::is_regular_file(file, error) && (fs::is_empty(file, error) || IsBackup(file)))) {
    return Invalid(file.string(), ": is there and is no backup; name another file");
  }
  ASSIGN_OR_RETURN(const Environment environment, backing.Open());
  BackupWriter writer(file);
  BackupContents contents;
  RETURN_IF_ERROR(Snapshot(backing, [&](const StoredItem& item) {
    ++contents.records;
    return writer.Add(item);
  }));

  // A blob is kept before the store names it, and is never removed, so a later list misses none.
  ASSIGN_OR_RETURN(const std::vector<std::string> hashes, KeptBlobs(backing));
  for (const std::string& hash : hashes) {
    absl::StatusOr<std::string> bytes = environment.blobs->Get(hash);
    if (absl::IsNotFound(bytes.status())) {
      contents.lost_blobs.push_back(hash);
      continue;
    }
    RETURN_IF_ERROR(bytes.status());
    RETURN_IF_ERROR(writer.Add({Kind::kKeptBlob, hash, *std::move(bytes)}));
    ++contents.blobs;
  }
  // More likely a wrong DIORAMA_HOME than a wish to put nothing in place of the last backup.
  if (contents.records == 0) {
    return absl::NotFoundError(
        (backing.redis.empty() ? StoreFile().string() : "this Redis") +
        " holds nothing to back up; check DIORAMA_HOME, or name a cluster with --redis");
  }
  if (!contents.lost_blobs.empty() && IsBackup(file)) {
    return absl::DataLossError("blob " + contents.lost_blobs.front() + " is damaged, and " +
                               file.string() + " may have a sound copy; back up to a new file");
  }
  RETURN_IF_ERROR(writer.Finish());
  return contents;
}

absl::StatusOr<BackupContents> CheckBackup(const fs::path& file) {
  return Read(file, [](const StoredItem&) { return absl::OkStatus(); });
}

absl::StatusOr<BackupContents> Restore(const fs::path& file, const Backing& backing,
                                       bool replaced) {
  RETURN_IF_ERROR(CheckBackup(file).status());
  ASSIGN_OR_RETURN(const Environment environment, backing.Open());
  ASSIGN_OR_RETURN(Change change, Emptying(backing));
  if (!change.writes.empty() && !replaced) {
    return absl::FailedPreconditionError(
        "the store is not empty; stop its servers, and add --replace to lose what it holds");
  }

  // Blobs that nothing names yet do no harm, so the one commit decides.
  const int64_t now = NowMs();
  const auto take = [&](StoredItem item) {
    if (item.kind == Kind::kKeptBlob) return environment.blobs->Keep(item.value).status();
    if (item.kind == Kind::kStreamEntry) {
      change.Append(std::move(item.name), std::move(item.value));
    } else if (item.expires_ms == 0 || item.expires_ms > now) {
      change.Put(std::move(item.name), std::move(item.value),
                 std::chrono::milliseconds(item.expires_ms == 0 ? 0 : item.expires_ms - now));
    }
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(BackupContents contents, Read(file, take));
  RETURN_IF_ERROR(environment.store->Commit(change).status());
  return contents;
}

}  // namespace diorama
