#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"

struct sqlite3;
struct sqlite3_stmt;

namespace diorama {

// One connection to an SQLite file, with its prepared statements. Not thread-safe.
class SqliteDatabase {
 public:
  using Argument = std::variant<int64_t, std::string_view>;
  using Rows = std::vector<std::vector<std::string>>;

  explicit SqliteDatabase(std::filesystem::path file) : file_(std::move(file)) {}
  ~SqliteDatabase() { Close(); }
  SqliteDatabase(const SqliteDatabase&) = delete;
  SqliteDatabase& operator=(const SqliteDatabase&) = delete;

  // Makes the file with `schema` if it is new, and refuses one of a later `format`. Does nothing
  // when already open.
  absl::Status Open(const char* schema, int format);

  // Runs one statement. `sql` must be a literal, since it is prepared once.
  absl::StatusOr<Rows> Query(const char* sql, std::initializer_list<Argument> arguments = {});
  absl::Status Run(const char* sql, std::initializer_list<Argument> arguments = {}) {
    return Query(sql, arguments).status();
  }

  // Keeps what `work` did only if it succeeds.
  enum class Access { kRead, kWrite };
  absl::Status Transaction(Access access, const std::function<absl::Status()>& work);

  // Reads all of the file. DATA_LOSS if its structure is damaged.
  absl::Status CheckIntegrity();

 private:
  absl::Status Prepare(const char* schema, int format);
  absl::Status LastError() const;
  void Close();

  std::filesystem::path file_;
  sqlite3* connection_ = nullptr;
  std::map<const char*, sqlite3_stmt*> statements_;
};

}  // namespace diorama
