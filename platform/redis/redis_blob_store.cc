#include "platform/redis/redis_blob_store.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/blobs/blob_name.h"
#include "platform/blobs/content_hash.h"
#include "platform/redis/redis_room.h"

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

std::shared_ptr<BlobStore> MakeRedisBlobStore(std::shared_ptr<RedisClient> redis,
                                              size_t share_bytes) {
  return std::make_shared<RedisBlobStore>(std::move(redis), share_bytes);
}

}  // namespace diorama
