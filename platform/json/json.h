// Messages as JSON, in protobuf's standard mapping. Protobuf's own printer and parser are not used
// because the first orders maps by chance and the second names neither lines nor cures.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace diorama {

inline constexpr size_t kMaxJsonFileBytes = size_t{32} << 20;

enum class JsonLayout {
  kIndented,  // A line for each field and each item of its lists, and a final newline.
  kOneLine,   // No white space and no newline.
};

// Names are snake_case, and zeros and empty lists are printed; only unset messages and unset
// optional fields are left out. Equal messages give equal bytes.
std::string ToJson(const google::protobuf::Message& message,
                   JsonLayout layout = JsonLayout::kIndented);

// `text` as a JSON string, with its quotes.
std::string JsonString(std::string_view text);

// Names, in lower case, that an object may have beside or in place of its message's fields. Each
// gets its string or number as text.
using JsonExtras = std::map<std::string, std::string>;

// Replaces `message`. Names may be in snake_case, camelCase or any letter case, numbers may be
// quoted, and null means unset. A byte order mark, UTF-16 and comments are accepted. Anything else
// is INVALID_ARGUMENT, such as `room.json:3: doors[0]: unknown field "widht"; did you mean …`,
// where `source` is "room.json" and the text starts on its line `first_line`.
absl::Status FromJson(std::string_view text, std::string_view source,
                      google::protobuf::Message& message, int first_line = 1,
                      JsonExtras* extras = nullptr);

// The same for a file that a user named, so a missing one is INVALID_ARGUMENT too.
absl::Status ReadJsonFile(const std::filesystem::path& path, google::protobuf::Message& message);

}  // namespace diorama
