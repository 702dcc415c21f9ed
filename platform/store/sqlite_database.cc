#include "platform/store/sqlite_database.h"

#include <sqlite3.h>

#include <chrono>
#include <system_error>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"

namespace diorama {
namespace {

// How long to wait for another process's transaction.
constexpr int kBusyTimeoutMs = 10'000;
constexpr char kCureForDamage[] = "; move it away, and run `diorama restore` if you have a backup";

}  // namespace

absl::Status SqliteDatabase::Open(const char* schema, int format) {
  if (connection_ != nullptr) return absl::OkStatus();
  std::error_code ignored;
  std::filesystem::create_directories(file_.parent_path(), ignored);
  absl::Status status = sqlite3_open(file_.c_str(), &connection_) == SQLITE_OK
                            ? Prepare(schema, format)
                            : LastError();
  if (!status.ok()) Close();
  return status;
}

absl::Status SqliteDatabase::Prepare(const char* schema, int format) {
  sqlite3_busy_timeout(connection_, kBusyTimeoutMs);
  // Two processes that switch a new file to WAL at once get SQLITE_BUSY without the usual wait.
  absl::Status status = Run("PRAGMA journal_mode = WAL");
  for (int waited = 0; absl::IsUnavailable(status) && waited < kBusyTimeoutMs; ++waited) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    status = Run("PRAGMA journal_mode = WAL");
  }
  RETURN_IF_ERROR(status);
  // A commit is acknowledged, so it must outlast a power cut, however SQLite was built.
  RETURN_IF_ERROR(Run("PRAGMA synchronous = FULL"));

  ASSIGN_OR_RETURN(const Rows found, Query("PRAGMA user_version"));
  if (found[0][0] == absl::StrCat(format)) return absl::OkStatus();
  if (found[0][0] != "0") {
    return absl::FailedPreconditionError(
        absl::StrCat(file_.string(), ": has format ", found[0][0], ", and this release reads ",
                     format, "; upgrade Diorama or set DIORAMA_HOME to another folder"));
  }
  return Transaction(Access::kWrite, [&] {
    const std::string sql = absl::StrCat(schema, "PRAGMA user_version = ", format);
    const int result = sqlite3_exec(connection_, sql.c_str(), nullptr, nullptr, nullptr);
    return result == SQLITE_OK ? absl::OkStatus() : LastError();
  });
}

absl::StatusOr<SqliteDatabase::Rows> SqliteDatabase::Query(
    const char* sql, std::initializer_list<Argument> arguments) {
  sqlite3_stmt*& statement = statements_[sql];
  if (statement == nullptr &&
      sqlite3_prepare_v2(connection_, sql, -1, &statement, nullptr) != SQLITE_OK) {
    return LastError();
  }
  const absl::Cleanup resetter = [&] { sqlite3_reset(statement); };
  int index = 0;
  for (const Argument& argument : arguments) {
    if (const auto* bytes = std::get_if<std::string_view>(&argument)) {
      // A null pointer would bind NULL.
      const char* data = bytes->empty() ? "" : bytes->data();
      sqlite3_bind_blob64(statement, ++index, data, bytes->size(), SQLITE_STATIC);
    } else {
      sqlite3_bind_int64(statement, ++index, std::get<int64_t>(argument));
    }
  }

  Rows rows;
  int result = SQLITE_OK;
  while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
    for (int column = 0; std::string & cell : rows.emplace_back(sqlite3_column_count(statement))) {
      const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, column));
      if (data != nullptr) cell.assign(data, sqlite3_column_bytes(statement, column));
      ++column;
    }
  }
  if (result != SQLITE_DONE) return LastError();
  return rows;
}

absl::Status SqliteDatabase::Transaction(Access access, const std::function<absl::Status()>& work) {
  RETURN_IF_ERROR(Run(access == Access::kWrite ? "BEGIN IMMEDIATE" : "BEGIN"));
  absl::Status status = work();
  if (status.ok()) status = Run("COMMIT");
  if (!status.ok()) Run("ROLLBACK").IgnoreError();
  return status;
}

absl::Status SqliteDatabase::CheckIntegrity() {
  ASSIGN_OR_RETURN(const Rows faults, Query("PRAGMA integrity_check(1)"));
  if (faults.at(0).at(0) == "ok") return absl::OkStatus();
  return absl::DataLossError(absl::StrCat(file_.string(), ": is damaged", kCureForDamage));
}

absl::Status SqliteDatabase::LastError() const {
  const std::string message = absl::StrCat(file_.string(), ": ", sqlite3_errmsg(connection_));
  switch (sqlite3_errcode(connection_)) {
    case SQLITE_BUSY:
      return absl::UnavailableError(message);
    case SQLITE_FULL:
      return absl::ResourceExhaustedError(absl::StrCat(message, "; free some space"));
    // As when there is no room for the index of the log, or a quota is used up.
    case SQLITE_IOERR:
      return absl::ResourceExhaustedError(
          absl::StrCat(message, "; free some space, or check the disk"));
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      return absl::PermissionDeniedError(
          absl::StrCat(message, "; set DIORAMA_HOME to a writable folder"));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return absl::DataLossError(absl::StrCat(message, kCureForDamage));
    default:
      return absl::InternalError(message);
  }
}

void SqliteDatabase::Close() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  statements_.clear();
  sqlite3_close(std::exchange(connection_, nullptr));
}

}  // namespace diorama
