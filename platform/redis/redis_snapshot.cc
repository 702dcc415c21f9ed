#include "platform/redis/redis_snapshot.h"

#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/store/wall_clock.h"

namespace diorama {
namespace {

// Returns the keys of the store. If it is given keys, it returns instead four items for each value
// and stream entry: its kind, name, value and milliseconds left. To be of one moment, it lists the
// keys again, and so also reads any that was made since they were declared.
constexpr char kSnapshotScript[] = R"lua(#!lua flags=no-writes
local values, streams = ARGV[1] .. 'value:', ARGV[1] .. 'stream:'
local left_out, limit = values .. ARGV[2], tonumber(ARGV[3])
local keys = {}
for _, key in ipairs(redis.call('KEYS', values .. '*')) do
  if key:sub(1, #left_out) ~= left_out then keys[#keys + 1] = key end
  if #keys > limit then return false end
end
if #KEYS == 0 then
  for _, key in ipairs(redis.call('KEYS', streams .. '*')) do keys[#keys + 1] = key end
  return keys
end
local items, count = {}, 0
local function add(kind, name, value, left)
  items[count + 1], items[count + 2], items[count + 3], items[count + 4] = kind, name, value, left
  count = count + 4
end
for _, key in ipairs(keys) do
  local value = redis.call('GET', key)
  if value then add('V', key:sub(#values + 1), value, redis.call('PTTL', key)) end
end
for _, key in ipairs(redis.call('KEYS', streams .. '*')) do
  for _, entry in ipairs(redis.call('XRANGE', key, '-', '+')) do
    add('S', key:sub(#streams + 1), entry[2][2], -1)
  end
end
return items)lua";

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

}  // namespace

absl::Status SnapshotRedisStore(RedisClient& redis, const std::string& left_out,
                                const TakeItem& take) {
  ASSIGN_OR_RETURN(const std::string prefix, redis.Prefix());
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"EVAL", kSnapshotScript, absl::StrCat(words.size())});
    words.insert(words.end(), {prefix, left_out, absl::StrCat(kMaxSnapshotKeys)});
    return redis.Run({words.begin(), words.end()});
  };
  ASSIGN_OR_RETURN(RedisReply reply, run({}));
  if (!reply.items.empty()) {
    ASSIGN_OR_RETURN(reply, run(reply.Texts()));
  }
  if (reply.nil) {
    return absl::ResourceExhaustedError(
        absl::StrCat("this Redis is over the limit of ", kMaxSnapshotKeys,
                     " keys for one reading; copy it with `redis-cli --rdb FILE` instead"));
  }
  const int64_t now = NowMs();
  for (size_t i = 0; i + 3 < reply.items.size(); i += 4) {
    const int64_t left = reply.items[i + 3].number;
    RETURN_IF_ERROR(take({static_cast<StoredItem::Kind>(reply.items[i].text.at(0)),
                          std::move(reply.items[i + 1].text), std::move(reply.items[i + 2].text),
                          left < 0 ? 0 : now + left}));
  }
  return absl::OkStatus();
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

}  // namespace diorama
