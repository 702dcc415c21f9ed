#include "platform/redis/redis_room.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/store/snapshot.h"

namespace diorama {
namespace {

// The keys are as in redis_blob_store.cc: the order, the totals, and then each hash's blob.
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

constexpr int kBlobsAtOnce = 16;

absl::StatusOr<std::vector<std::string>> OldestBlobs(RedisClient& redis) {
  ASSIGN_OR_RETURN(const std::string prefix, redis.Prefix());
  ASSIGN_OR_RETURN(const RedisReply oldest, redis.Run({"ZRANGE", prefix + "blob-order", "0",
                                                       absl::StrCat(kBlobsAtOnce - 1)}));
  return oldest.Texts();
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

}  // namespace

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

absl::Status TrimBlobs(RedisClient& redis, int64_t goal_bytes) {
  while (true) {
    ASSIGN_OR_RETURN(const std::vector<std::string> oldest, OldestBlobs(redis));
    ASSIGN_OR_RETURN(const int64_t bytes, DropBlobs(redis, oldest, goal_bytes));
    if (oldest.empty() || bytes <= goal_bytes) return absl::OkStatus();
  }
}

absl::StatusOr<RedisReply> RunMakingRoom(RedisClient& redis,
                                         const std::vector<std::string_view>& command) {
  for (std::string cursor = "0";;) {
    absl::StatusOr<RedisReply> reply = redis.Run(command);
    if (!absl::IsResourceExhausted(reply.status())) return reply;
    ASSIGN_OR_RETURN(const bool gave_way, GiveWay(redis, cursor));
    if (!gave_way) return reply;
  }
}

absl::Status CheckWritable(RedisClient& redis) {
  // A script that does not forswear writes is refused wherever a write would be.
  return RunMakingRoom(redis, {"EVAL", "#!lua\nreturn 1", "0"}).status();
}

}  // namespace diorama
