#include "platform/store/sqlite_store.h"

#include <cstdlib>
#include <mutex>
#include <utility>

#include "common/status_macros.h"
#include "platform/store/sqlite_database.h"
#include "platform/store/wall_clock.h"

namespace diorama {
namespace {

using Access = SqliteDatabase::Access;
using Rows = SqliteDatabase::Rows;

constexpr int kFormat = 1;
// Times are milliseconds since 1970, and 0 is never.
constexpr char kSchema[] = R"sql(
  CREATE TABLE IF NOT EXISTS keys (key BLOB PRIMARY KEY, value BLOB, expires INTEGER);
  CREATE INDEX IF NOT EXISTS keys_by_expiry ON keys (expires) WHERE expires > 0;
  CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, stream BLOB, value BLOB, claimed INTEGER DEFAULT 0);
  CREATE INDEX IF NOT EXISTS entries_by_stream ON entries (stream, id);
)sql";

int64_t Number(const std::string& text) { return std::strtoll(text.c_str(), nullptr, 10); }

Store::Entries EntriesOf(Rows rows) {
  Store::Entries entries;
  for (auto& row : rows) entries.push_back({std::move(row[0]), std::move(row[1])});
  return entries;
}

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(std::filesystem::path file) : database_(std::move(file)) {}

  absl::StatusOr<Values> GetMany(const std::vector<std::string>& keys) override {
    Values values;
    const auto work = [&]() -> absl::Status {
      for (const std::string& key : keys) {
        ASSIGN_OR_RETURN(values.emplace_back(), Find(key));
      }
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(Transact(Access::kRead, work));
    return values;
  }

  absl::StatusOr<bool> Commit(const Change& change) override {
    bool as_expected = true;
    const auto work = [&]() -> absl::Status {
      for (const auto& [key, expected] : change.expectations) {
        ASSIGN_OR_RETURN(const std::optional<std::string> found, Find(key));
        as_expected = found == expected;
        if (!as_expected) return absl::OkStatus();
      }
      for (const Change::Write& write : change.writes) RETURN_IF_ERROR(Apply(write));
      return database_.Run("DELETE FROM keys WHERE expires > 0 AND expires <= ?", {NowMs()});
    };
    RETURN_IF_ERROR(Transact(Access::kWrite, work));
    return as_expected;
  }

  absl::StatusOr<Entries> Read(const std::string& stream, const std::string& after,
                               int limit) override {
    if (!after.empty()) RETURN_IF_ERROR(CheckEntryId(after));
    ASSIGN_OR_RETURN(
        Rows rows,
        Query("SELECT id, value FROM entries WHERE stream = ? AND id > ? ORDER BY id LIMIT ?",
              {stream, Number(after), limit}));
    return EntriesOf(std::move(rows));
  }

  absl::StatusOr<int64_t> Length(const std::string& stream) override {
    ASSIGN_OR_RETURN(const Rows rows,
                     Query("SELECT count(*) FROM entries WHERE stream = ?", {stream}));
    return Number(rows[0][0]);
  }

  absl::StatusOr<Entries> Claim(const std::string& stream, int limit,
                                std::chrono::milliseconds lease) override {
    Entries entries;
    const auto work = [&]() -> absl::Status {
      ASSIGN_OR_RETURN(Rows rows, database_.Query("SELECT id, value FROM entries WHERE stream = ? "
                                                  "AND claimed <= ? ORDER BY id LIMIT ?",
                                                  {stream, NowMs() - lease.count(), limit}));
      entries = EntriesOf(std::move(rows));
      for (const StreamEntry& entry : entries) RETURN_IF_ERROR(MarkClaimed(stream, entry.id));
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(Transact(Access::kWrite, work));
    return entries;
  }

  absl::Status Renew(const std::string& stream, const std::vector<std::string>& ids) override {
    return Transact(Access::kWrite, [&] {
      for (const std::string& id : ids) RETURN_IF_ERROR(MarkClaimed(stream, id));
      return absl::OkStatus();
    });
  }

 private:
  absl::Status Transact(Access access, const std::function<absl::Status()>& work) {
    const std::lock_guard lock(mutex_);
    RETURN_IF_ERROR(database_.Open(kSchema, kFormat));
    return database_.Transaction(access, work);
  }

  absl::StatusOr<Rows> Query(const char* sql,
                             std::initializer_list<SqliteDatabase::Argument> arguments) {
    const std::lock_guard lock(mutex_);
    RETURN_IF_ERROR(database_.Open(kSchema, kFormat));
    return database_.Query(sql, arguments);
  }

  absl::StatusOr<std::optional<std::string>> Find(const std::string& key) {
    ASSIGN_OR_RETURN(
        Rows rows,
        database_.Query("SELECT value FROM keys WHERE key = ? AND (expires = 0 OR expires > ?)",
                        {key, NowMs()}));
    if (rows.empty()) return std::nullopt;
    return std::move(rows[0][0]);
  }

  absl::Status MarkClaimed(const std::string& stream, const std::string& id) {
    RETURN_IF_ERROR(CheckEntryId(id));
    return database_.Run("UPDATE entries SET claimed = ? WHERE id = ? AND stream = ?",
                         {NowMs(), Number(id), stream});
  }

  absl::Status Apply(const Change::Write& write) {
    const auto& [verb, name, value, lifetime] = write;
    switch (verb) {
      case Change::Verb::kPut:
        return database_.Run("REPLACE INTO keys VALUES (?, ?, ?)",
                             {name, value, lifetime.count() > 0 ? NowMs() + lifetime.count() : 0});
      case Change::Verb::kDelete:
        return database_.Run("DELETE FROM keys WHERE key = ?", {name});
      case Change::Verb::kAppend:
        return database_.Run("INSERT INTO entries (stream, value) VALUES (?, ?)", {name, value});
      case Change::Verb::kRemove:
        RETURN_IF_ERROR(CheckEntryId(value));
        return database_.Run("DELETE FROM entries WHERE id = ? AND stream = ?",
                             {Number(value), name});
      case Change::Verb::kDrop:
        break;
    }
    return database_.Run("DELETE FROM entries WHERE stream = ?", {name});
  }

  std::mutex mutex_;
  SqliteDatabase database_;
};

// `sql` gives the next few rows after a row id, as that id, a name, a value and an expiry.
absl::Status TakeRows(SqliteDatabase& database, const char* sql, StoredItem::Kind kind,
                      const TakeItem& take) {
  for (int64_t after = 0;;) {
    ASSIGN_OR_RETURN(Rows rows, database.Query(sql, {after}));
    if (rows.empty()) return absl::OkStatus();
    after = Number(rows.back()[0]);
    for (std::vector<std::string>& row : rows) {
      RETURN_IF_ERROR(take({kind, std::move(row[1]), std::move(row[2]), Number(row[3])}));
    }
  }
}

}  // namespace

std::shared_ptr<Store> MakeSqliteStore(std::filesystem::path file) {
  return std::make_shared<SqliteStore>(std::move(file));
}

absl::Status SnapshotSqliteStore(const std::filesystem::path& file, const std::string& left_out,
                                 const TakeItem& take) {
  if (std::error_code error; !std::filesystem::exists(file, error) && !error) {
    return absl::OkStatus();
  }
  const auto take_value = [&, now = NowMs()](StoredItem item) {
    const bool has_expired = item.expires_ms > 0 && item.expires_ms <= now;
    if (has_expired || item.name.starts_with(left_out)) return absl::OkStatus();
    return take(std::move(item));
  };
  SqliteDatabase database(file);
  RETURN_IF_ERROR(database.Open(kSchema, kFormat));
  return database.Transaction(Access::kRead, [&] {
    RETURN_IF_ERROR(database.CheckIntegrity());
    RETURN_IF_ERROR(TakeRows(
        database,
        "SELECT rowid, key, value, expires FROM keys WHERE rowid > ? ORDER BY rowid LIMIT 256",
        StoredItem::Kind::kValue, take_value));
    return TakeRows(database,
                    "SELECT id, stream, value, 0 FROM entries WHERE id > ? ORDER BY id LIMIT 256",
                    StoredItem::Kind::kStreamEntry, take);
  });
}

}  // namespace diorama
