#include "platform/backup/backup.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <set>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "platform/backup/backup_file.h"
#include "platform/blobs/folder_blob_store.h"
#include "platform/bucket/bucket_blob_store.h"
#include "platform/files/files.h"
#include "platform/redis/redis_blob_store.h"
#include "platform/redis/redis_store.h"
#include "platform/store/sqlite_store.h"
#include "platform/store/wall_clock.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;
using Kind = StoredItem::Kind;

constexpr std::array kPictureExtensions = {".png", ".jpg", ".jpeg", ".webp"};

fs::path StoreFile() { return FoldersFromEnvironment().home / "store.sqlite"; }

fs::path PictureFolder() {
  const Folders folders = FoldersFromEnvironment();
  return folders.bundle.empty() ? folders.Pictures() : folders.InHome("pictures");
}

// Below the folder of pictures. A hidden part is passed over there, and ".." is one.
bool IsPicture(const fs::path& name) {
  return name.is_relative() && name.native().find('\0') == std::string::npos &&
         std::ranges::none_of(
             name, [](const fs::path& part) { return part.native().starts_with('.'); }) &&
         std::ranges::count(kPictureExtensions, absl::AsciiStrToLower(name.extension().string())) >
             0;
}

absl::StatusOr<int64_t> AddPictures(BackupWriter& writer) {
  const fs::path folder = PictureFolder();
  int64_t count = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator
           file(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && file != end; file.increment(error)) {
    const fs::path name = file->path().lexically_relative(folder);
    if (std::error_code ignored; !IsPicture(name) || !file->is_regular_file(ignored)) continue;
    ASSIGN_OR_RETURN(std::string bytes, ReadFile(file->path(), kMaxBlobBytes));
    RETURN_IF_ERROR(writer.Add({Kind::kPicture, name, std::move(bytes)}));
    ++count;
  }
  if (!error || error == std::errc::no_such_file_or_directory) return count;
  return Invalid(folder.string(), ": cannot read: ", error.message());
}

absl::Status Snapshot(const Backing& backing, const TakeItem& take) {
  ASSIGN_OR_RETURN(const auto redis, backing.OpenRedis());
  if (redis) return SnapshotRedisStore(*redis, kCachedResults, take);
  return SnapshotSqliteStore(StoreFile(), kCachedResults, take);
}

absl::StatusOr<std::vector<std::string>> KeptBlobs(const Backing& backing) {
  ASSIGN_OR_RETURN(const std::shared_ptr<BucketClient> bucket, backing.OpenBucket());
  if (bucket) return ListKeptBlobs(*bucket);
  ASSIGN_OR_RETURN(const auto redis, backing.OpenRedis());
  if (redis) return ListKeptBlobs(*redis);
  return FolderBlobStore(FoldersFromEnvironment().home / "blobs").ListKept();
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
    if (item.kind != Kind::kPicture) {
      ++(item.kind == Kind::kKeptBlob ? contents.blobs : contents.records);
    } else if (++contents.pictures; !IsPicture(item.name)) {
      return Invalid(path.string(), ": is damaged, for it names a file that is no picture");
    }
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
  ASSIGN_OR_RETURN(contents.pictures, AddPictures(writer));
  // More likely a wrong DIORAMA_HOME than a wish to put nothing in place of the last backup.
  if (contents.records + contents.pictures == 0) {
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
  std::set<std::string> pictures_to_write;
  std::string differing;
  const auto compare = [&](const StoredItem& item) {
    if (item.kind != Kind::kPicture) return absl::OkStatus();
    const absl::StatusOr<std::string> there = ReadFile(PictureFolder() / item.name, kMaxBlobBytes);
    if (there.ok() && *there == item.value) return absl::OkStatus();
    pictures_to_write.insert(item.name);
    if (!absl::IsNotFound(there.status())) differing = PictureFolder() / item.name;
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(Read(file, compare).status());
  if (!differing.empty() && !replaced) {
    return absl::FailedPreconditionError(
        differing + " differs from the backup's; move it away, or add --replace to lose it");
  }
  ASSIGN_OR_RETURN(const Environment environment, backing.Open());
  ASSIGN_OR_RETURN(Change change, Emptying(backing));
  if (!change.writes.empty() && !replaced) {
    return absl::FailedPreconditionError(
        "the store is not empty; stop its servers, and add --replace to lose what it holds");
  }

  // Blobs that nothing names yet do no harm, nor do pictures, so the one commit decides.
  const int64_t now = NowMs();
  const auto take = [&](StoredItem item) {
    if (item.kind == Kind::kKeptBlob) return environment.blobs->Keep(item.value).status();
    if (item.kind == Kind::kPicture) {
      if (!pictures_to_write.contains(item.name)) return absl::OkStatus();
      return WriteFileDurably(PictureFolder() / item.name, item.value);
    }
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
