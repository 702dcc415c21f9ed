#include "platform/redis/redis_store.h"

#include <deque>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/redis/redis_blob_store.h"
#include "platform/store/wall_clock.h"

namespace diorama {
namespace {

// Each step is a key and three arguments: a verb, a value and a lifetime. Expectations come first.
constexpr char kCommitScript[] = R"lua(
for i, key in ipairs(KEYS) do
  local verb, value, lifetime = ARGV[3 * i - 2], ARGV[3 * i - 1], ARGV[3 * i]
  if verb == 'is' then
    if redis.call('GET', key) ~= value then return 0 end
  elseif verb == 'absent' then
    if redis.call('EXISTS', key) == 1 then return 0 end
  elseif verb == 'put' then
    if lifetime == '0' then redis.call('SET', key, value)
    else redis.call('SET', key, value, 'PX', lifetime) end
  elseif verb == 'append' then
    redis.call('XADD', key, '*', 'v', value)
  elseif verb == 'remove' then
    redis.call('XDEL', key, value)
    redis.call('XACK', key, 'diorama', value)
  else
    redis.call('UNLINK', key)
  end
end
return 1)lua";

// A claim is a lease on an entry and names no owner, so all claimants are one consumer and the
// group never collects dead ones.
constexpr char kClaimScript[] = R"lua(#!lua flags=allow-oom
local stream, limit, lease = KEYS[1], tonumber(ARGV[1]), ARGV[2]
if redis.call('EXISTS', stream) == 0 then return {} end
if #redis.call('XINFO', 'GROUPS', stream) == 0 then
  redis.call('XGROUP', 'CREATE', stream, 'diorama', '0')
end
local entries, cursor = {}, '0-0'
repeat
  local page = redis.call('XAUTOCLAIM', stream, 'diorama', 'any', lease, cursor,
                          'COUNT', limit - #entries)
  cursor = page[1]
  for _, entry in ipairs(page[2]) do entries[#entries + 1] = entry end
until cursor == '0-0' or #entries == limit
if #entries < limit then
  local fresh = redis.call('XREADGROUP', 'GROUP', 'diorama', 'any', 'COUNT', limit - #entries,
                           'STREAMS', stream, '>')
  for _, entry in ipairs(fresh and fresh[1][2] or {}) do entries[#entries + 1] = entry end
end
return entries)lua";

constexpr char kValue[] = "value:";
constexpr char kStream[] = "stream:";

// Each entry is [id, ["v", value]].
absl::StatusOr<Store::Entries> EntriesOf(absl::StatusOr<RedisReply> reply) {
  RETURN_IF_ERROR(reply.status());
  Store::Entries entries;
  for (RedisReply& entry : reply->items) {
    entries.push_back(
        {std::move(entry.items.at(0).text), std::move(entry.items.at(1).items.at(1).text)});
  }
  return entries;
}

// The script's verb and the kind of key that it acts on.
std::pair<const char*, const char*> StepOf(const Change::Write& write) {
  switch (write.verb) {
    case Change::Verb::kPut:
      return {"put", kValue};
    case Change::Verb::kDelete:
      return {"delete", kValue};
    case Change::Verb::kAppend:
      return {"append", kStream};
    case Change::Verb::kRemove:
      return {"remove", kStream};
    case Change::Verb::kDrop:
      break;
  }
  return {"delete", kStream};
}

class RedisStore final : public Store {
 public:
  explicit RedisStore(std::shared_ptr<RedisClient> redis) : redis_(std::move(redis)) {}

  absl::StatusOr<Values> GetMany(const std::vector<std::string>& keys) override {
    if (keys.empty()) return Values();
    std::vector<std::string> command = {"MGET"};
    ASSIGN_OR_RETURN(const std::string prefix, redis_->Prefix());
    for (const std::string& key : keys) command.push_back(absl::StrCat(prefix, kValue, key));
    ASSIGN_OR_RETURN(RedisReply reply, redis_->Run({command.begin(), command.end()}));
    Values values;
    for (RedisReply& item : reply.items) {
      values.push_back(item.nil ? std::nullopt : std::optional(std::move(item.text)));
    }
    return values;
  }

  absl::StatusOr<bool> Commit(const Change& change) override {
    ASSIGN_OR_RETURN(const std::string prefix, redis_->Prefix());
    const std::string steps = absl::StrCat(change.expectations.size() + change.writes.size());
    std::vector<std::string_view> command = {"EVAL", kCommitScript, steps};
    std::vector<std::string_view> arguments;
    std::deque<std::string> made;
    const auto add = [&](const char* verb, std::string key, std::string_view value, int64_t ms) {
      command.emplace_back(made.emplace_back(std::move(key)));
      arguments.insert(arguments.end(), {verb, value, made.emplace_back(absl::StrCat(ms))});
    };
    for (const auto& [key, value] : change.expectations) {
      add(value ? "is" : "absent", absl::StrCat(prefix, kValue, key),
          value ? std::string_view(*value) : "", 0);
    }
    for (const Change::Write& write : change.writes) {
      // Redis does not undo the start of a script that fails.
      if (write.verb == Change::Verb::kRemove) RETURN_IF_ERROR(CheckEntryId(write.value));
      const auto [verb, kind] = StepOf(write);
      add(verb, absl::StrCat(prefix, kind, write.name), write.value,
          std::max<int64_t>(0, write.lifetime.count()));
    }
    command.insert(command.end(), arguments.begin(), arguments.end());
    ASSIGN_OR_RETURN(const RedisReply reply, RunMakingRoom(*redis_, command));
    return reply.number == 1;
  }

  absl::StatusOr<Entries> Read(const std::string& stream, const std::string& after,
                               int limit) override {
    if (!after.empty()) RETURN_IF_ERROR(CheckEntryId(after));
    ASSIGN_OR_RETURN(const std::string key, StreamKey(stream));
    return EntriesOf(redis_->Run(
        {"XRANGE", key, after.empty() ? "-" : "(" + after, "+", "COUNT", absl::StrCat(limit)}));
  }

  absl::StatusOr<int64_t> Length(const std::string& stream) override {
    ASSIGN_OR_RETURN(const std::string key, StreamKey(stream));
    ASSIGN_OR_RETURN(const RedisReply reply, redis_->Run({"XLEN", key}));
    return reply.number;
  }

  absl::StatusOr<Entries> Claim(const std::string& stream, int limit,
                                std::chrono::milliseconds lease) override {
    if (limit <= 0) return Entries();
    ASSIGN_OR_RETURN(const std::string key, StreamKey(stream));
    return EntriesOf(redis_->Run(
        {"EVAL", kClaimScript, "1", key, absl::StrCat(limit), absl::StrCat(lease.count())}));
  }

  absl::Status Renew(const std::string& stream, const std::vector<std::string>& ids) override {
    if (ids.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::string key, StreamKey(stream));
    std::vector<std::string_view> command = {"XCLAIM", key, "diorama", "any", "0"};
    for (const std::string& id : ids) {
      RETURN_IF_ERROR(CheckEntryId(id));
      command.emplace_back(id);
    }
    command.emplace_back("JUSTID");
    return redis_->Run(command).status();
  }

 private:
  absl::StatusOr<std::string> StreamKey(const std::string& name) {
    ASSIGN_OR_RETURN(const std::string prefix, redis_->Prefix());
    return absl::StrCat(prefix, kStream, name);
  }

  std::shared_ptr<RedisClient> redis_;
};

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

}  // namespace

std::shared_ptr<Store> MakeRedisStore(std::shared_ptr<RedisClient> redis) {
  return std::make_shared<RedisStore>(std::move(redis));
}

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

}  // namespace diorama
