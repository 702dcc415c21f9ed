#include "platform/redis/redis_blob_store.h"

#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/blobs/blob_store.h"
#include "platform/blobs/content_hash.h"
#include "platform/store/snapshot.h"

namespace diorama {
namespace {

// `order` ranks the blobs that may expire by their last use, and `totals` counts bytes. A blob is
// charged 256 bytes more than its size, for its key and its rank.
// A write returns what all blobs then take, or 0 if it does not fit.
constexpr char kScript[] = R"lua(
local key, order, totals, verb, hash = KEYS[1], KEYS[2], KEYS[3], ARGV[1], ARGV[2]
local function use() redis.call('ZADD', order, redis.call('HINCRBY', totals, 'clock', 1), hash) end

local rank, exists = redis.call('ZRANK', order, hash), redis.call('EXISTS', key) == 1
if verb == 'get' or verb == 'contains' then
  -- Only the older half is moved up, so that most reads write nothing to disk.
  if rank and 2 * rank < redis.call('ZCARD', order) then pcall(use) end
  if verb == 'get' then return redis.call('GET', key) end
  return exists and 1 or 0
end

local bytes, share = ARGV[3], tonumber(ARGV[4])
local size, was_kept = #bytes + 256, exists and not rank
if not was_kept and (redis.call('HGET', totals, 'kept') or 0) + size > share then return 0 end
local old_size = exists and redis.call('STRLEN', key) + 256 or 0
redis.call('SET', key, bytes)
if verb == 'keep' and not was_kept then
  redis.call('ZREM', order, hash)
  redis.call('HINCRBY', totals, 'kept', size)
elseif not was_kept then
  use()
end
return redis.call('HINCRBY', totals, 'all', size - old_size))lua";

// The keys are the order, the totals, and then each hash's blob.
constexpr char kDropScript[] = R"lua(#!lua flags=allow-oom
local all = tonumber(redis.call('HGET', KEYS[2], 'all') or 0)
for i = 3, #KEYS do
  if all <= tonumber(ARGV[1]) and ARGV[1] ~= '0' then break end
  if redis.call('ZREM', KEYS[1], ARGV[i - 1]) == 1 then
    all = redis.call('HINCRBY', KEYS[2], 'all', -256 - redis.call('STRLEN', KEYS[i]))
    redis.call('DEL', KEYS[i])
  end
end
return all)lua";

// A blob is kept if it has no rank in the order of expiry, which is the first key.
constexpr char kKeptScript[] = R"lua(#!lua flags=no-writes
local kept = {}
for i = 2, #KEYS do
  local hash = KEYS[i]:sub(#ARGV[1] + 1)
  if not redis.call('ZSCORE', KEYS[1], hash) and redis.call('EXISTS', KEYS[i]) == 1 then
    kept[#kept + 1] = hash
  end
end
return kept)lua";

constexpr int kBlobsAtOnce = 16;

absl::StatusOr<std::vector<std::string>> OldestBlobs(RedisClient& redis) {
  ASSIGN_OR_RETURN(const std::string prefix, redis.Prefix());
  ASSIGN_OR_RETURN(const RedisReply oldest, redis.Run({"ZRANGE", prefix + "blob-order", "0",
                                                       absl::StrCat(kBlobsAtOnce - 1)}));
  return oldest.Texts();
}

// Drops those of the blobs with these hashes that are not kept, in order, until all blobs take at
// most `goal_bytes`. Returns what they then take.
absl::StatusOr<int64_t> DropBlobs(RedisClient& redis, const std::vector<std::string>& hashes,
                                  int64_t goal_bytes) {
  ASSIGN_OR_RETURN(const std::string prefix, redis.Prefix());
  std::vector<std::string> command = {"EVAL", kDropScript, absl::StrCat(2 + hashes.size()),
                                      prefix + "blob-order", prefix + "blob-totals"};
  for (const std::string& hash : hashes) command.push_back(absl::StrCat(prefix, "blob:", hash));
  command.push_back(absl::StrCat(goal_bytes));
  command.insert(command.end(), hashes.begin(), hashes.end());
  ASSIGN_OR_RETURN(const RedisReply all, redis.Run({command.begin(), command.end()}));
  return all.number;
}

// The same for those that were used longest ago.
absl::Status TrimBlobs(RedisClient& redis, int64_t goal_bytes) {
  while (true) {
    ASSIGN_OR_RETURN(const std::vector<std::string> oldest, OldestBlobs(redis));
    ASSIGN_OR_RETURN(const int64_t bytes, DropBlobs(redis, oldest, goal_bytes));
    if (oldest.empty() || bytes <= goal_bytes) return absl::OkStatus();
  }
}

// Whether anything gave way. Results are small, so they go only when few blobs are left.
absl::StatusOr<bool> GiveWay(RedisClient& redis, std::string& cursor) {
  ASSIGN_OR_RETURN(std::vector<std::string> oldest, OldestBlobs(redis));
  const bool are_many = oldest.size() == kBlobsAtOnce;
  oldest.resize((oldest.size() + 3) / 4);
  RETURN_IF_ERROR(DropBlobs(redis, oldest, 0).status());
  if (are_many) return true;
  ASSIGN_OR_RETURN(const std::string prefix, redis.Prefix());
  do {
    ASSIGN_OR_RETURN(const auto keys, redis.Scan(prefix + "value:" + kCachedResults, cursor));
    if (keys.empty()) continue;
    std::vector<std::string_view> command = {"DEL"};
    command.insert(command.end(), keys.begin(), keys.end());
    RETURN_IF_ERROR(redis.Run(command).status());
    return true;
  } while (cursor != "0" && oldest.empty());
  return !oldest.empty();
}

class RedisBlobStore final : public BlobStore {
 public:
  RedisBlobStore(std::shared_ptr<RedisClient> redis, size_t share_bytes)
      : redis_(std::move(redis)), share_bytes_(share_bytes) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override { return Write("put", bytes); }
  absl::StatusOr<std::string> Keep(std::string_view bytes) override { return Write("keep", bytes); }

  absl::StatusOr<std::string> Get(const std::string& hash) override {
    RETURN_IF_ERROR(CheckBlobName(hash));
    ASSIGN_OR_RETURN(RedisReply reply, Run("get", hash));
    if (!reply.nil && ContentHash(reply.text) == hash) return std::move(reply.text);
    // Or Contains would vouch for a damaged blob, and nobody would make it again.
    if (!reply.nil) DropBlobs(*redis_, {hash}, 0).IgnoreError();
    return NoSuchBlob(hash);
  }

  bool Contains(const std::string& hash) override {
    if (!IsContentHash(hash)) return false;
    const absl::StatusOr<RedisReply> reply = Run("contains", hash);
    return reply.ok() && reply->number == 1;
  }

 private:
  absl::StatusOr<std::string> Write(const char* verb, std::string_view bytes) {
    ASSIGN_OR_RETURN(std::string hash, NameBlob(bytes));
    ASSIGN_OR_RETURN(const RedisReply reply, Run(verb, hash, bytes));
    if (const auto share = static_cast<int64_t>(share_bytes_); reply.number > share) {
      // A little further than it must, so that the next few writes need not.
      RETURN_IF_ERROR(TrimBlobs(*redis_, share - share / 32));
    }
    if (reply.number != 0) return hash;
    return absl::ResourceExhaustedError(
        absl::StrCat("a blob of ", bytes.size(), " bytes does not fit in the ", share_bytes_,
                     " that blobs may use in Redis; raise --blob-share-mb, or use --bucket"));
  }

  absl::StatusOr<RedisReply> Run(const char* verb, const std::string& hash,
                                 std::string_view bytes = {}) {
    ASSIGN_OR_RETURN(const std::string prefix, redis_->Prefix());
    return RunMakingRoom(
        *redis_, {"EVAL", kScript, "3", absl::StrCat(prefix, "blob:", hash), prefix + "blob-order",
                  prefix + "blob-totals", verb, hash, bytes, absl::StrCat(share_bytes_)});
  }

  std::shared_ptr<RedisClient> redis_;
  size_t share_bytes_;
};

}  // namespace

absl::StatusOr<RedisReply> RunMakingRoom(RedisClient& redis,
                                         const std::vector<std::string_view>& command) {
  for (std::string cursor = "0";;) {
    absl::StatusOr<RedisReply> reply = redis.Run(command);
    if (!absl::IsResourceExhausted(reply.status())) return reply;
    ASSIGN_OR_RETURN(const bool gave_way, GiveWay(redis, cursor));
    if (!gave_way) return reply;
  }
}

absl::StatusOr<std::vector<std::string>> ListKeptBlobs(RedisClient& redis) {
  ASSIGN_OR_RETURN(const std::string prefix, redis.Prefix());
  const std::string blobs = prefix + "blob:";
  std::set<std::string> hashes;  // A scan may give a key twice.
  std::string cursor = "0";
  do {
    ASSIGN_OR_RETURN(const std::vector<std::string> keys, redis.Scan(blobs, cursor));
    std::vector<std::string> command = {"EVAL", kKeptScript, absl::StrCat(1 + keys.size()),
                                        prefix + "blob-order"};
    command.insert(command.end(), keys.begin(), keys.end());
    command.push_back(blobs);
    ASSIGN_OR_RETURN(const RedisReply kept, redis.Run({command.begin(), command.end()}));
    for (const RedisReply& hash : kept.items) hashes.insert(hash.text);
  } while (cursor != "0");
  return std::vector(hashes.begin(), hashes.end());
}

absl::Status CheckWritable(RedisClient& redis) {
  // A script that does not forswear writes is refused wherever a write would be.
  return RunMakingRoom(redis, {"EVAL", "#!lua\nreturn 1", "0"}).status();
}

std::shared_ptr<BlobStore> MakeRedisBlobStore(std::shared_ptr<RedisClient> redis,
                                              size_t share_bytes) {
  return std::make_shared<RedisBlobStore>(std::move(redis), share_bytes);
}

}  // namespace diorama
