#include "platform/redis/redis_blob_store.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/blobs/blob_name.h"
#include "platform/blobs/content_hash.h"

namespace diorama {
namespace {

// `order` ranks the blobs that may expire by their last use, and `totals` counts bytes. A blob is
// charged 256 bytes more than its size, for its key and its rank.
constexpr char kScript[] = R"lua(
local prefix, verb, hash = ARGV[1], ARGV[2], ARGV[3]
local key, order, totals = prefix .. 'blob:' .. hash, prefix .. 'blob-order', prefix .. 'blob-totals'
local function cost(name) return redis.call('STRLEN', name) + 256 end
local function total(field) return tonumber(redis.call('HGET', totals, field) or 0) end
local function use() redis.call('ZADD', order, redis.call('HINCRBY', totals, 'clock', 1), hash) end
local function forget(name)
  redis.call('ZREM', order, name)
  redis.call('HINCRBY', totals, 'all', -cost(prefix .. 'blob:' .. name))
  redis.call('UNLINK', prefix .. 'blob:' .. name)
end

local rank, exists = redis.call('ZRANK', order, hash), redis.call('EXISTS', key) == 1
if verb == 'get' or verb == 'contains' then
  -- Only the older half is moved up, so that most reads write nothing to disk.
  if rank and 2 * rank < redis.call('ZCARD', order) then pcall(use) end
  if verb == 'get' then return redis.call('GET', key) end
  return exists and 1 or 0
end

if verb == 'forget' then
  if rank then forget(hash) end
  return 1
end

local bytes, share = ARGV[4], tonumber(ARGV[5])
local size, was_kept = #bytes + 256, exists and not rank
if not was_kept and total('kept') + size > share then return 0 end
local old_size = exists and cost(key) or 0
redis.call('SET', key, bytes)
redis.call('HINCRBY', totals, 'all', size - old_size)
if verb == 'keep' and not was_kept then
  redis.call('ZREM', order, hash)
  redis.call('HINCRBY', totals, 'kept', size)
elseif not was_kept then
  use()
end
while total('all') > share do
  local oldest = redis.call('ZRANGE', order, 0, 0)[1]
  if not oldest then break end
  forget(oldest)
end
return 1)lua";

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
    if (!reply.nil) Run("forget", hash).IgnoreError();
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
    if (reply.number == 1) return hash;
    return absl::ResourceExhaustedError(
        absl::StrCat("a blob of ", bytes.size(), " bytes does not fit in the ", share_bytes_,
                     " that blobs may use in Redis; raise --blob-share-mb, or use --bucket"));
  }

  absl::StatusOr<RedisReply> Run(const char* verb, const std::string& hash,
                                 std::string_view bytes = {}) {
    return redis_->Run(
        {"EVAL", kScript, "0", kRedisPrefix, verb, hash, bytes, absl::StrCat(share_bytes_)});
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
