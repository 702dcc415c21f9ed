#include "platform/store/sqlite_store.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <map>
#include <mutex>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "platform/store/wall_clock.h"

namespace diorama {
namespace {

constexpr int kFormat = 1;
// Times are milliseconds since 1970, and 0 is never.
constexpr char kSchema[] = R"sql(
  CREATE TABLE IF NOT EXISTS keys (key BLOB PRIMARY KEY, value BLOB, expires INTEGER);
  CREATE INDEX IF NOT EXISTS keys_by_expiry ON keys (expires) WHERE expires > 0;
  CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, stream BLOB, value BLOB, claimed INTEGER DEFAULT 0);
  CREATE INDEX IF NOT EXISTS entries_by_stream ON entries (stream, id);
)sql";

// How long to wait for another process's transaction.
constexpr int kBusyTimeoutMs = 10'000;
constexpr auto kRead = SQLite::TransactionBehavior::DEFERRED;
constexpr auto kWrite = SQLite::TransactionBehavior::IMMEDIATE;

int64_t Number(const std::string& id) { return std::strtoll(id.c_str(), nullptr, 10); }

absl::Status StatusOf(int code, const std::string& message) {
  switch (code) {
    case SQLITE_BUSY:
      return absl::UnavailableError(message);
    case SQLITE_FULL:
      return absl::ResourceExhaustedError(message + "; free some space");
    // As when there is no room for the index of the log, or a quota is used up.
    case SQLITE_IOERR:
      return absl::ResourceExhaustedError(message + "; free some space, or check the disk");
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      return absl::PermissionDeniedError(message + "; set DIORAMA_HOME to a writable folder");
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return absl::DataLossError(message +
                                 "; move it away, and run `diorama restore` if you have a backup");
    default:
      return absl::InternalError(message);
  }
}

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(std::filesystem::path file) : file_(std::move(file)) {}

  absl::StatusOr<Values> GetMany(const std::vector<std::string>& keys) override {
    return Transact(kRead, [&]() -> absl::StatusOr<Values> {
      Values values;
      for (const std::string& key : keys) values.push_back(Find(key));
      return values;
    });
  }

  absl::StatusOr<bool> Commit(const Change& change) override {
    return Transact(kWrite, [&]() -> absl::StatusOr<bool> {
      for (const auto& [key, expected] : change.expectations) {
        if (Find(key) != expected) return false;
      }
      for (const Change::Write& write : change.writes) RETURN_IF_ERROR(Apply(write));
      Query("DELETE FROM keys WHERE expires > 0 AND expires <= ?", NowMs());
      return true;
    });
  }

  absl::StatusOr<Entries> Read(const std::string& stream, const std::string& after,
                               int limit) override {
    if (!after.empty()) RETURN_IF_ERROR(CheckEntryId(after));
    return Transact(kRead, [&]() -> absl::StatusOr<Entries> {
      return Query("SELECT id, value FROM entries WHERE stream = ? AND id > ? ORDER BY id LIMIT ?",
                   stream, Number(after), limit);
    });
  }

  absl::StatusOr<int64_t> Length(const std::string& stream) override {
    return Transact(kRead, [&]() -> absl::StatusOr<int64_t> {
      return Number(Query("SELECT 0, count(*) FROM entries WHERE stream = ?", stream)[0].value);
    });
  }

  absl::StatusOr<Entries> Claim(const std::string& stream, int limit,
                                std::chrono::milliseconds lease) override {
    return Transact(kWrite, [&]() -> absl::StatusOr<Entries> {
      Entries entries = Query(
          "SELECT id, value FROM entries WHERE stream = ? AND claimed <= ? ORDER BY id LIMIT ?",
          stream, NowMs() - lease.count(), limit);
      for (const StreamEntry& entry : entries) RETURN_IF_ERROR(MarkClaimed(stream, entry.id));
      return entries;
    });
  }

  absl::Status Renew(const std::string& stream, const std::vector<std::string>& ids) override {
    return Transact(kWrite, [&] {
      for (const std::string& id : ids) RETURN_IF_ERROR(MarkClaimed(stream, id));
      return absl::OkStatus();
    });
  }

  absl::Status Snapshot(const std::string& left_out, const TakeItem& take) {
    using Kind = StoredItem::Kind;
    return Transact(kRead, [&] {
      if (database_->execAndGet("PRAGMA integrity_check(1)").getString() != "ok") {
        return StatusOf(SQLITE_CORRUPT, file_.string() + ": is damaged");
      }
      const int64_t now = NowMs();
      for (const auto& [kind, sql] :
           {std::pair(Kind::kValue, "SELECT key, value, expires FROM keys ORDER BY rowid"),
            {Kind::kStreamEntry, "SELECT stream, value, 0 FROM entries ORDER BY id"}}) {
        for (SQLite::Statement rows(*database_, sql); rows.executeStep();) {
          StoredItem item{kind, rows.getColumn(0).getString(), rows.getColumn(1).getString(),
                          rows.getColumn(2).getInt64()};
          if (item.expires_ms > 0 && item.expires_ms <= now) continue;
          if (kind == Kind::kValue && item.name.starts_with(left_out)) continue;
          RETURN_IF_ERROR(take(std::move(item)));
        }
      }
      return absl::OkStatus();
    });
  }

 private:
  // Keeps what `work` did only if it succeeds.
  template <typename Work>
  std::invoke_result_t<Work> Transact(SQLite::TransactionBehavior access, const Work& work) try {
    const std::lock_guard lock(mutex_);
    if (!database_) RETURN_IF_ERROR(Open());
    // Not SQLite::Transaction, which prepares these statements anew for each look-up.
    Query(access == kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
    absl::Cleanup undo = [&] { database_->tryExec("ROLLBACK"); };
    auto result = work();
    if (!result.ok()) return result;
    Query("COMMIT");
    std::move(undo).Cancel();
    return result;
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() == SQLITE_FULL && file_ == kStoreInMemory) {
      return absl::ResourceExhaustedError(
          "the store in memory is full; end some sessions, or give a home folder");
    }
    return StatusOf(error.getErrorCode(), absl::StrCat(file_.string(), ": ", error.what()));
  }

  absl::Status Open() {
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    SQLite::Database database(file_.c_str(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE,
                              kBusyTimeoutMs);
    if (file_ == kStoreInMemory) {
      database.exec(
          "PRAGMA temp_store = MEMORY; PRAGMA page_size = 4096;"
          "PRAGMA max_page_count = 65536");
    }
    // Two processes that switch a new file to WAL at once get SQLITE_BUSY without the usual wait.
    const int64_t deadline = NowMs() + kBusyTimeoutMs;
    while (database.tryExec("PRAGMA journal_mode = WAL") == SQLITE_BUSY && NowMs() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    // A commit is acknowledged, so it must outlast a power cut, however SQLite was built.
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    if (const int format = database.execAndGet("PRAGMA user_version").getInt(); format == 0) {
      database.exec(
          absl::StrCat("BEGIN IMMEDIATE;", kSchema, "PRAGMA user_version = ", kFormat, "; COMMIT"));
    } else if (format != kFormat) {
      return absl::FailedPreconditionError(
          absl::StrCat(file_.string(), ": has format ", format, ", and this release reads ",
                       kFormat, "; upgrade Diorama or set DIORAMA_HOME to another folder"));
    }
    database_ = std::move(database);
    return absl::OkStatus();
  }

  // The two columns of each row, if there are any. `sql` must be a literal, since it is prepared
  // once. Strings are bound as blobs, which never equal text.
  template <typename... Arguments>
  Entries Query(const char* sql, const Arguments&... arguments) {
    SQLite::Statement& statement = statements_.try_emplace(sql, *database_, sql).first->second;
    const absl::Cleanup reset = [&] { statement.tryReset(); };
    [[maybe_unused]] int index = 0;
    (Bind(statement, ++index, arguments), ...);
    Entries rows;
    while (statement.executeStep()) {
      rows.push_back({statement.getColumn(0).getString(), statement.getColumn(1).getString()});
    }
    return rows;
  }

  static void Bind(SQLite::Statement& to, int index, int64_t number) { to.bind(index, number); }
  static void Bind(SQLite::Statement& to, int index, const std::string& bytes) {
    to.bindNoCopy(index, bytes.data(), static_cast<int>(bytes.size()));
  }

  std::optional<std::string> Find(const std::string& key) {
    Entries rows = Query("SELECT 0, value FROM keys WHERE key = ? AND (expires = 0 OR expires > ?)",
                         key, NowMs());
    return rows.empty() ? std::nullopt : std::optional(std::move(rows[0].value));
  }

  absl::Status MarkClaimed(const std::string& stream, const std::string& id) {
    RETURN_IF_ERROR(CheckEntryId(id));
    Query("UPDATE entries SET claimed = ? WHERE id = ? AND stream = ?", NowMs(), Number(id),
          stream);
    return absl::OkStatus();
  }

  absl::Status Apply(const Change::Write& write) {
    const auto& [verb, name, value, lifetime] = write;
    if (verb == Change::Verb::kPut) {
      Query("REPLACE INTO keys VALUES (?, ?, ?)", name, value,
            lifetime.count() > 0 ? NowMs() + lifetime.count() : 0);
    } else if (verb == Change::Verb::kDelete) {
      Query("DELETE FROM keys WHERE key = ?", name);
    } else if (verb == Change::Verb::kAppend) {
      Query("INSERT INTO entries (stream, value) VALUES (?, ?)", name, value);
    } else if (verb == Change::Verb::kRemove) {
      RETURN_IF_ERROR(CheckEntryId(value));
      Query("DELETE FROM entries WHERE id = ? AND stream = ?", Number(value), name);
    } else {
      Query("DELETE FROM entries WHERE stream = ?", name);
    }
    return absl::OkStatus();
  }

  const std::filesystem::path file_;
  std::mutex mutex_;
  std::optional<SQLite::Database> database_;
  std::map<const char*, SQLite::Statement> statements_;
};

}  // namespace

std::shared_ptr<Store> MakeSqliteStore(std::filesystem::path file) {
  return std::make_shared<SqliteStore>(std::move(file));
}

absl::Status SnapshotSqliteStore(const std::filesystem::path& file, const std::string& left_out,
                                 const TakeItem& take) {
  if (std::error_code error; !std::filesystem::exists(file, error) && !error) {
    return absl::OkStatus();
  }
  return SqliteStore(file).Snapshot(left_out, take);
}

}  // namespace diorama
